/** The module that every handshake needs (SHA-256 and ChaChaPoly), with its known-answer check. */
import { type Fold, counting, withSentinel } from '../backend/sentinel.js';
import { NOISE_SYMMETRIC_BYTES, STEP_MIX_KEY_AND_HASH } from '../generated/noise.facts.js';
import { noiseCore } from '../generated/noise.js';
import type { Cipher } from './cipher-state.js';
import { exerciseCipher } from './exercise.js';

function exercise(fold: Fold): void {
  const operations = noiseCore();
  const symmetric = new Uint8Array(NOISE_SYMMETRIC_BYTES);
  // Longer than a block of the hash.
  const field = counting(100);
  operations.noiseStart(symmetric, field, field, field, field);
  operations.noiseStep(STEP_MIX_KEY_AND_HASH, symmetric, field, field);
  fold(symmetric);
  exerciseCipher(fold, operations.noiseChacha);
}

export const core = /* @__PURE__ */ withSentinel(noiseCore, () => 'Noise', exercise, 0x306bd816);

export const chaChaPoly: Cipher = { name: 'ChaChaPoly', operation: () => core().noiseChacha };
