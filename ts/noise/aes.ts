/** AESGCM's module, with its known-answer check. */
import { type Fold, withSentinel } from '../backend/sentinel.js';
import { noiseaesCore } from '../generated/noiseaes.js';
import type { Cipher } from './cipher-state.js';
import { exerciseCipher } from './exercise.js';

const exercise = (fold: Fold): void => exerciseCipher(fold, noiseaesCore().noiseAes);

const core = /* @__PURE__ */ withSentinel(noiseaesCore, () => 'AESGCM', exercise, 0xfdf73805);

export const aesGcm: Cipher = { name: 'AESGCM', operation: () => core().noiseAes };
