/** The ciphers of node:crypto, in Node, Bun and Deno. */
import type * as NodeCrypto from 'node:crypto';
import { sizeOf, viewOf } from '../check/bytes.js';
import type { OwnBytes } from '../concat.js';
import { HPKE_CHACHA20_POLY1305, HPKE_TAG_BYTES } from '../generated/hpke.facts.js';
import { PIECE_BYTES, partOf } from './core.js';
import { type Keys, type Message, applySequence, inCore, resultOf } from './message.js';
import { type Outcome, SelfTest } from './self-test.js';

/** By IANA's numbers, from 1. The types lack a name for all three, though their methods agree. */
const NAMES = ['aes-128-gcm', 'aes-256-gcm', 'chacha20-poly1305'] as NodeCrypto.CipherGCMTypes[];

/** The functions are kept as first found, so that those which were tested are those which run. */
let host: Pick<typeof NodeCrypto, 'createCipheriv' | 'createDecipheriv'> | undefined;

function findHost(): typeof host {
  // Unlike an import, this is nothing that a bundler for browsers would try to resolve.
  const found = globalThis.process?.getBuiltinModule?.('node:crypto');
  return (
    found && { createCipheriv: found.createCipheriv, createDecipheriv: found.createDecipheriv }
  );
}

/** Absent before Node 21. */
const { transfer } = ArrayBuffer.prototype as { transfer?(length: number): unknown };

/** Frees a buffer at once where that is possible, which costs less than collecting it. */
function free({ buffer, length }: Uint8Array): void {
  if (buffer.byteLength === length) transfer?.call(buffer, 0);
}

/** Returns how many bytes of `target` are still unwritten. Throws if the tag is wrong. */
function write(aead: number, message: Message, keys: Keys, target: Uint8Array, size: number) {
  const { opening, source, aad } = message;
  const settings = [
    NAMES[aead - 1]!,
    keys.key,
    keys.nonce,
    { authTagLength: HPKE_TAG_BYTES },
  ] as const;
  const cipher = opening ? host!.createDecipheriv(...settings) : host!.createCipheriv(...settings);
  if (sizeOf(aad)) cipher.setAAD(viewOf(aad));
  // Each result is a new buffer. A short one is still in the CPU's cache when it is copied.
  let written = 0;
  for (let at = 0; at < size; at += PIECE_BYTES) {
    const given = viewOf(source).subarray(at, Math.min(at + PIECE_BYTES, size));
    // OpenSSL reads a ciphertext once for the tag and again to decrypt it. It gets a copy, since
    // another thread could change the caller's array in between.
    const piece = cipher.update(opening ? given.slice() : given);
    target.set(piece, written);
    written += piece.length;
    if (opening) piece.fill(0);
    free(piece);
  }
  if (opening) (cipher as NodeCrypto.DecipherGCM).setAuthTag(partOf(source, size, Infinity));
  cipher.final();
  if (!opening) target.set((cipher as NodeCrypto.CipherGCM).getAuthTag(), size);
  return size - written;
}

function attempt(aead: number, message: Message, keys: Keys): Outcome {
  try {
    return resultOf(message, (target, size) => write(aead, message, keys, target, size));
  } catch {
    return undefined;
  }
}

const selfTest = /* @__PURE__ */ new SelfTest(attempt);

/**
 * Making one of Node's cipher objects takes as long as 2 KiB of AES-GCM in WASM, or 8 KiB of
 * ChaCha20-Poly1305.
 */
export const nodeCryptoSuits = (aead: number, size: number): boolean =>
  size >= (aead === HPKE_CHACHA20_POLY1305 ? 2 ** 13 : 2 ** 11) &&
  !selfTest.hasFailed(aead) &&
  Boolean((host ??= findHost()));

export function withNodeCrypto(aead: number, message: Message, keys: Keys): OwnBytes {
  void selfTest.run(aead, message);
  if (selfTest.hasFailed(aead)) return inCore(aead, message, keys);
  const nonce = keys.nonce.slice();
  try {
    applySequence(message, nonce);
    return attempt(aead, message, { key: keys.key, nonce }) ?? inCore(aead, message, keys);
  } finally {
    nonce.fill(0);
  }
}
