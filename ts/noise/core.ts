/** The module that every handshake needs, under its sentinel: SHA-256 and ChaChaPoly. */
import { type Fold, counting, withSentinel } from '../backend/sentinel.js';
import { NOISE_BLOCK_BYTES, NOISE_SYMMETRIC_BYTES } from '../generated/noise.facts.js';
import { noiseCore } from '../generated/noise.js';
import type { Cipher } from './cipher-state.js';
import { exerciseCipher } from './exercise.js';

function exercise(fold: Fold): void {
  const operations = noiseCore();
  const symmetric = new Uint8Array(NOISE_SYMMETRIC_BYTES);
  // Longer than a block of the hash.
  const field = counting(100);
  operations.noiseStart(symmetric, field, field, field, field);
  operations.noiseAbsorb(symmetric, field);
  operations.noiseMix(1, symmetric, field, counting(NOISE_BLOCK_BYTES));
  operations.noiseSplit(symmetric);
  fold(symmetric);
  const { noiseChachaSeal, noiseChachaOpen, noiseChachaRekey } = operations;
  exerciseCipher(fold, noiseChachaSeal, noiseChachaOpen, noiseChachaRekey);
}

export const core = /* @__PURE__ */ withSentinel(noiseCore, () => 'Noise', exercise, 0xc8048f1e);

export const chaChaPoly: Cipher = {
  name: 'ChaChaPoly',
  seal: (...args) => core().noiseChachaSeal(...args),
  open: (...args) => core().noiseChachaOpen(...args),
  rekey: (key) => core().noiseChachaRekey(key),
};
