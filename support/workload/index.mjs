/**
 * Uses the whole public API, failures included, so that every operation runs on real arguments.
 * Each step's `run` gives the secrets that it handled, for the wiping test to search for.
 */
import { cipherSteps } from './ciphers.mjs';
import { hpkeSteps } from './hpke.mjs';
import { kemSteps } from './kems.mjs';
import { noiseSteps } from './noise.mjs';
import { ringSteps } from './rings.mjs';

export function* workload() {
  for (const steps of [kemSteps(), hpkeSteps(), cipherSteps(), noiseSteps(), ringSteps()]) {
    for (const [label, run] of steps) yield { label, run };
  }
}
