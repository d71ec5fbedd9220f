/** A cipher's part of a sentinel's known answer. */
import { type Fold, counting } from '../backend/sentinel.js';
import { NOISE_BLOCK_BYTES, NOISE_TAG_BYTES } from '../generated/noise.facts.js';
import type { Cipher } from './cipher-state.js';

/** Enough to fill a cipher's widest loops, and leave a tail. */
const LENGTH = 600;

/** Rekeys, seals, opens, and must refuse an altered message. */
export function exerciseCipher(
  fold: Fold,
  seal: Cipher['seal'],
  open: Cipher['open'],
  rekey: Cipher['rekey'],
): void {
  const key = counting(NOISE_BLOCK_BYTES);
  const common = [1, 2, LENGTH, key, counting(NOISE_BLOCK_BYTES)] as const;
  const message = new Uint8Array(LENGTH + NOISE_TAG_BYTES);
  const opened = new Uint8Array(LENGTH);
  fold([rekey(key), seal(...common, message, counting(LENGTH)), open(...common, opened, message)]);
  fold(message);
  fold(opened);
  message[0]! ^= 1;
  fold([open(...common, opened, message)]);
}
