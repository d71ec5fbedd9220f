/**
 * An engine can miscompile correct WASM once it is hot, and the core then gives wrong secrets and
 * ciphertexts with no error. So each user of a module repeats a known answer as its use grows. That
 * bounds the harm, and does not prevent it: docs/security.md says what is left.
 */
import { RingkexError } from '../check/errors.js';
import { backend } from './select.js';

/**
 * Engines optimise the inner loops within some hundreds of calls, so checks are frequent until
 * then. After that the gap grows eightfold. At LAST_GAP the checks cost under 1% (`npm run bench -- sentinel`).
 */
const [FIRST_GAP, FREQUENT_CALLS, LAST_GAP] = [24, 1024, 8192];

/** The modules that have given a wrong answer. */
const faulty = /* @__PURE__ */ new Set<unknown>();

export type Fold = (bytes?: ArrayLike<number>) => void;

/** Runs each operation on public inputs, and passes all that comes out to `fold`. */
type Exercise = (fold: Fold) => void;

/** A public input: 0, 1, 2 and so on. */
export const counting = (length: number): Uint8Array => new Uint8Array(length).map((_, i) => i);

/** FNV-1a. */
function answerOf(exercise: Exercise): number {
  let answer = 0x811c9dc5;
  exercise((bytes = []) => {
    for (let i = 0; i < bytes.length; i++) answer = Math.imul(answer ^ bytes[i]!, 0x01000193);
  });
  return answer >>> 0;
}

/** A trap or a refusal is a wrong answer too. Running out of stack or memory is none. */
function gives(answer: number, exercise: Exercise): boolean {
  try {
    return answerOf(exercise) === answer;
  } catch (error) {
    const refused = error instanceof RingkexError && error.code !== 'LIMIT_EXCEEDED';
    if (refused || error instanceof WebAssembly.RuntimeError) return false;
    throw error;
  }
}

/** Wraps the accessor of a module for one of its users, whose `exercise` must give `answer`. */
export function withSentinel<Operations>(
  core: () => Operations,
  name: () => string,
  exercise: Exercise,
  answer: number,
): () => Operations {
  let [gap, left, calls] = [FIRST_GAP, FIRST_GAP, 0];
  return () => {
    const operations = core();
    if (left-- === 0) {
      // The check's own calls may come through here. If it is cut short, the next is due as usual.
      left = gap;
      if (backend() === 'wasm') {
        if (!gives(answer, exercise)) faulty.add(core);
        calls += gap;
        if (calls >= FREQUENT_CALLS) gap = Math.min(8 * gap, LAST_GAP);
        left = gap - 1;
      }
    }
    if (!faulty.has(core)) return operations;
    throw new RingkexError(
      'UNAVAILABLE',
      `this engine has miscompiled the WebAssembly of ${name()}, so its last results may be wrong: update the engine, or restart on the addon or with init({ backend: 'js' }) and the fallback import`,
    );
  };
}
