/** A KEM's known answer, for the sentinel of ../backend/sentinel.ts. */
import { type Fold, counting, withSentinel } from '../backend/sentinel.js';
import type { Scheme } from './scheme.js';

function exercise(scheme: Scheme, fold: Fold): void {
  const key = scheme.generate(counting(scheme.keyRandomness));
  const publicKey = scheme.exportPublic(key.publicState);
  const coins = counting(scheme.encapsulationRandomness);
  const first = scheme.encapsulate(scheme.importPublic(publicKey), coins);
  const { ciphertext, sharedSecret } = scheme.encapsulateToBytes(publicKey, coins);
  for (const bytes of [publicKey, first.ciphertext, first.sharedSecret, ciphertext, sharedSecret]) {
    fold(bytes);
  }
  fold(scheme.exportExpanded?.(key));
  fold(scheme.decapsulate(key, ciphertext));
  ciphertext[0]! ^= 1;
  if (!scheme.rejectsExplicitly) fold(scheme.decapsulate(key, ciphertext));
}

/** Wraps the accessor of a module for one scheme, whose `exercise` must give `answer`. */
export function withKemSentinel<Operations>(
  core: () => Operations,
  scheme: () => Scheme,
  answer: number,
): () => Operations {
  const name = () => scheme().name;
  return withSentinel(core, name, (fold) => exercise(scheme(), fold), answer);
}
