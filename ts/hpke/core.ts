/** HPKE's module of the core with its known-answer check, and the cutting of long inputs into pieces. */
import { backend } from '../backend/select.js';
import { type Fold, counting, withSentinel } from '../backend/sentinel.js';
import { bufferOf, offsetOf, sizeOf } from '../check/bytes.js';
import { refuseArguments } from '../check/errors.js';
import { EMPTY } from '../concat.js';
import {
  HPKE_AFTER_LABEL_BYTES,
  HPKE_EXPORTER_BYTES,
  HPKE_KEY_BYTES,
  HPKE_NONCE_BYTES,
  HPKE_PROGRESS_BYTES,
  HPKE_SHAKE128,
  HPKE_SUM_BYTES,
  HPKE_TAG_BYTES,
  HPKE_TURBOSHAKE256,
} from '../generated/hpke.facts.js';
import { hpkeCore } from '../generated/hpke.js';

/** Runs every KDF, and every cipher both ways, on a text that more than fills their widest loops. */
function exercise(fold: Fold): void {
  const operations = hpkeCore();
  const [secret, label] = [counting(32), counting(150)];
  const inputs = [secret, label, label, label] as const;
  for (let kdf = 0; kdf <= HPKE_TURBOSHAKE256; kdf++) {
    const aead = (kdf % 3) + 1;
    // The HKDFs meet every cipher, so a short text will do for the sponges.
    const size = kdf < HPKE_SHAKE128 ? 600 : 20;
    const [text, sealed] = [counting(size), counting(size + HPKE_TAG_BYTES)];
    const [key, nonce] = [counting(HPKE_KEY_BYTES(aead)), counting(HPKE_NONCE_BYTES)];
    const [secrets, progress] = [counting(HPKE_EXPORTER_BYTES), counting(HPKE_PROGRESS_BYTES)];
    const keyed = [label, counting(HPKE_SUM_BYTES), key, nonce] as const;
    // Each result feeds the next call, so any fault shows in the last two or in a status.
    fold([
      operations.hpkeMessage(1, kdf, aead, 0, size, sealed, text, label, ...inputs),
      operations.hpkeMessage(1, kdf, aead, 1, size, text, sealed, label, ...inputs),
      operations.hpkeSchedule(1, kdf, aead, 0, 0, 0, secrets, ...inputs),
      operations.hpkeDigest(kdf, 0, key, progress, secrets, sealed),
      operations.hpkeDigest(kdf, 1, nonce, progress, key, secrets),
      operations.hpkeNonce(1, 2, nonce),
      operations.hpkeCipher(aead, 0, 3, 4, 0, 0, 1, size, sealed, text, ...keyed),
      operations.hpkeCipher(aead, 1, 3, 4, 0, 0, 1, size, text, sealed, ...keyed),
    ]);
    fold(sealed);
    fold(text);
    if (kdf >= HPKE_SHAKE128) continue;
    const derived = counting(2 * key.length + HPKE_NONCE_BYTES);
    const labelSize = label.length - HPKE_AFTER_LABEL_BYTES;
    fold([operations.hpkeRequestKeys(1, kdf, aead, labelSize, derived, secret, label)]);
    fold(derived);
    fold([operations.hpkeResponseKeys(kdf, aead, label.length, derived, secret, label, key)]);
    fold(derived);
  }
}

export const core = /* @__PURE__ */ withSentinel(hpkeCore, () => 'HPKE', exercise, 0x2696bba9);

/** Lengths are checked first, so the core refuses one only if another thread has grown an array. */
export function expectDone(status: number): void {
  if (status) refuseArguments();
}

/**
 * The most of one input that is copied into a module's memory at a time. It is a multiple of the
 * ciphers' blocks, and more than the longest input of a sponge's key schedule.
 */
export const PIECE_BYTES = 2 ** 16;

/** Whether the core takes an input whole. The addon copies nothing, so it takes any. */
export const fits = (bytes: Uint8Array): boolean =>
  sizeOf(bytes) <= PIECE_BYTES || backend() === 'native';

/** Part of an array that may be a caller's, not copied. */
export function partOf(bytes: Uint8Array, from: number, to: number): Uint8Array {
  const size = sizeOf(bytes);
  if (from === 0 && to >= size) return bytes;
  const length = Math.min(to, size) - from;
  return length > 0 ? new Uint8Array(bufferOf(bytes), offsetOf(bytes) + from, length) : EMPTY;
}
