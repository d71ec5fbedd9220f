/**
 * An engine can miscompile correct WASM once it is hot, and a KEM then gives wrong secrets with no
 * error. So each scheme repeats a known answer as its use grows. That bounds the harm, and does not
 * prevent it: docs/platforms.md says what is left.
 */
import { backend } from '../backend/select.js';
import { RingkexError } from '../check/errors.js';
import type { Scheme } from './scheme.js';

/**
 * Engines optimise the inner loops within some hundreds of calls, so checks are frequent until
 * then. After that the gap grows eightfold. A check costs about two exchanges, or six calls in LAST_GAP.
 */
const [FIRST_GAP, FREQUENT_CALLS, LAST_GAP] = [24, 1024, 8192];

/** The modules that have given a wrong answer. */
const faulty = /* @__PURE__ */ new Set<unknown>();

const counting = (length: number): Uint8Array => new Uint8Array(length).map((_, i) => i);

/** Runs each operation on public inputs, and folds what comes out with FNV-1a. */
function answerOf(scheme: Scheme): number {
  let answer = 0x811c9dc5;
  function fold(bytes: ArrayLike<number> = []): void {
    for (let i = 0; i < bytes.length; i++) answer = Math.imul(answer ^ bytes[i]!, 0x01000193);
  }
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
  return answer >>> 0;
}

/** A trap or a refusal is a wrong answer too. Running out of stack or memory is none. */
function gives(answer: number, scheme: Scheme): boolean {
  try {
    return answerOf(scheme) === answer;
  } catch (error) {
    const refused = error instanceof RingkexError && error.code !== 'LIMIT_EXCEEDED';
    if (refused || error instanceof WebAssembly.RuntimeError) return false;
    throw error;
  }
}

/** Wraps the accessor of a module for one scheme, whose `answerOf` must stay `answer`. */
export function watched<Operations>(
  core: () => Operations,
  scheme: () => Scheme,
  answer: number,
): () => Operations {
  let [gap, left, calls] = [FIRST_GAP, FIRST_GAP, 0];
  return () => {
    const operations = core();
    if (left-- === 0) {
      // The check's own calls come through here. If it is cut short, the next is due as usual.
      left = gap;
      if (backend() === 'wasm') {
        if (!gives(answer, scheme())) faulty.add(core);
        calls += gap;
        if (calls >= FREQUENT_CALLS) gap = Math.min(8 * gap, LAST_GAP);
        left = gap - 1;
      }
    }
    if (!faulty.has(core)) return operations;
    throw new RingkexError(
      'UNAVAILABLE',
      `this engine has miscompiled the WebAssembly of ${scheme().name}, so its last results may be wrong: update the engine, or restart on the addon or with init({ backend: 'js' }) and the fallback import`,
    );
  };
}
