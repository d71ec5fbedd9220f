/** For a module that tests the engine as it runs, and traps at a wrong answer. */
import { RingkexError } from '../check/errors.js';

/** The error to throw in place of `cause`. */
export function explainTrap(cause: unknown): unknown {
  if ((cause as Error | undefined)?.name !== 'RuntimeError') return cause;
  return new RingkexError(
    'UNAVAILABLE',
    "this engine has miscompiled the WebAssembly of polynomials: update the engine, or create the ring with another method, such as 'crt'",
    { cause },
  );
}
