/** Takes the place of platform.ts in the CommonJS build, with the ciphers of node:crypto. */
import type * as nodeCrypto from 'node:crypto';
import { sizeOf, viewOf } from '../check/bytes.js';
import type { OwnBytes } from '../concat.js';
import { HPKE_CHACHA20_POLY1305, HPKE_TAG_BYTES } from '../generated/hpke.facts.js';
import { PIECE_BYTES, partOf } from './core.js';
import { type Keys, type Message, applySequence, inCore, resultOf } from './message.js';

/** By IANA's numbers, from 1. The types lack a name for all three, though their methods agree. */
const NAMES = ['aes-128-gcm', 'aes-256-gcm', 'chacha20-poly1305'] as nodeCrypto.CipherGCMTypes[];

/**
 * Whether the platform is the faster for this many bytes of text and associated data. One of Node's
 * cipher objects costs what WASM takes for 2 KiB of AES-GCM, or 8 KiB of ChaCha20-Poly1305.
 */
export const platformSuits = (aead: number, size: number): boolean =>
  size >= (aead === HPKE_CHACHA20_POLY1305 ? 2 ** 13 : 2 ** 11);

/** Absent before Node 21. */
const { transfer } = ArrayBuffer.prototype as { transfer?(length: number): unknown };

/** Frees a result's memory for the next one at once, where that can be done. A collection costs more. */
function release({ buffer, length }: Uint8Array): void {
  if (buffer.byteLength === length) transfer?.call(buffer, 0);
}

/** Throws if Node has no such cipher, or if the tag is wrong. */
function run(aead: number, message: Message, { key, nonce }: Keys): OwnBytes {
  const { opening, source, aad } = message;
  let crypto: typeof nodeCrypto;
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    crypto = require('node:crypto') as typeof nodeCrypto;
  } catch {
    // Browser bundlers pass over a built-in module only when it is required inside a try.
    throw new Error('there is no node:crypto');
  }
  return resultOf(message, (target, size) => {
    const settings = [NAMES[aead - 1]!, key, nonce, { authTagLength: HPKE_TAG_BYTES }] as const;
    const cipher = opening
      ? crypto.createDecipheriv(...settings)
      : crypto.createCipheriv(...settings);
    if (sizeOf(aad)) cipher.setAAD(viewOf(aad));
    // Each result is a new buffer. A short one is still in the cache when it is copied.
    let written = 0;
    for (let at = 0; at < size; at += PIECE_BYTES) {
      const given = viewOf(source).subarray(at, Math.min(at + PIECE_BYTES, size));
      // OpenSSL reads a ciphertext once for the tag and again to decrypt it. Another thread could
      // change the caller's array in between.
      const piece = cipher.update(opening ? given.slice() : given);
      target.set(piece, written);
      written += piece.length;
      if (opening) piece.fill(0);
      release(piece);
    }
    if (opening) (cipher as nodeCrypto.DecipherGCM).setAuthTag(partOf(source, size, Infinity));
    cipher.final();
    if (!opening) target.set((cipher as nodeCrypto.CipherGCM).getAuthTag(), size);
    // A stand-in that holds bytes back until `final` is left to the core.
    return size - written;
  });
}

/** As `inCore`, which also has the last word on anything that the platform fails at or refuses. */
export function onPlatform(aead: number, message: Message, keys: Keys): OwnBytes {
  const nonce = keys.nonce.slice();
  try {
    applySequence(message, nonce);
    return run(aead, message, { key: keys.key, nonce });
  } catch {
    return inCore(aead, message, keys);
  } finally {
    nonce.fill(0);
  }
}
