/**
 * Uses the whole public API, failures included, so that every operation runs on real arguments.
 * Each step's `run` gives the secrets that it handled, for the wiping test to search for.
 */
import { seeded } from '../support/data.mjs';
import { core } from '../support/library.mjs';
import { kemSteps } from './kems.mjs';
import { ringSteps } from './rings.mjs';

function* hashSteps() {
  const random = seeded('hash');
  yield [
    'hash',
    () =>
      [0, 1, 2, 3].flatMap((which) => {
        const [digest, message] = [new Uint8Array(32 + 90 * which), random.bytes(67 * which + 75)];
        core('hash').hash(which, digest, message);
        return [digest, message];
      }),
  ];
}

export function* workload() {
  for (const steps of [hashSteps(), kemSteps(), ringSteps()]) {
    for (const [label, run] of steps) yield { label, run };
  }
}
