/** AESGCM's module, under its sentinel. */
import { type Fold, withSentinel } from '../backend/sentinel.js';
import { noiseaesCore } from '../generated/noiseaes.js';
import type { Cipher } from './cipher-state.js';
import { exerciseCipher } from './exercise.js';

function exercise(fold: Fold): void {
  const { noiseAesSeal, noiseAesOpen, noiseAesRekey } = noiseaesCore();
  exerciseCipher(fold, noiseAesSeal, noiseAesOpen, noiseAesRekey);
}

const core = /* @__PURE__ */ withSentinel(noiseaesCore, () => 'AESGCM', exercise, 0x3f89bfa4);

export const aesGcm: Cipher = {
  name: 'AESGCM',
  seal: (...args) => core().noiseAesSeal(...args),
  open: (...args) => core().noiseAesOpen(...args),
  rekey: (key) => core().noiseAesRekey(key),
};
