/** The part of a module's known-answer check that tests its cipher. */
import { type Fold, counting } from '../backend/sentinel.js';
import { NOISE_BLOCK_BYTES, NOISE_TAG_BYTES } from '../generated/noise.facts.js';
import type { CipherOperation } from './cipher-state.js';

/** Enough to fill a cipher's widest loops, with some left over. */
const LENGTH = 600;

/** Seals, opens, and must refuse a message under another counter. */
export function exerciseCipher(fold: Fold, operation: CipherOperation): void {
  const key = counting(NOISE_BLOCK_BYTES);
  const message = new Uint8Array(LENGTH + NOISE_TAG_BYTES);
  const opened = new Uint8Array(LENGTH);
  fold([
    operation(0, 1, 2, LENGTH, key, key, message, counting(LENGTH)),
    operation(1, 1, 3, LENGTH, key, key, opened, message),
    operation(1, 1, 2, LENGTH, key, key, opened, message),
  ]);
  fold(message);
  fold(opened);
}
