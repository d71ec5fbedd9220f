/** The tables of a plan. */
import { RingkexError } from '../check/errors.js';
import { cached } from './cache.js';
import type { Parameters } from './options.js';
import { type Shape, setupOf } from './shape.js';

/** The core refuses only arrays that changed size after they were checked. */
export function expectSuccess(status: number): void {
  if (status !== 0)
    throw new RingkexError('INVALID_LENGTH', 'an array was resized or detached during the call');
}

/** Returns a function that gives the plan, building it if it is not in the cache. */
export function tablesOf({ n, q }: Parameters, shape: Shape, root?: bigint): () => Uint8Array {
  return cached(['plan', shape.packed, shape.lanes, n, q, root].join(), shape.planBytes, () => {
    const bytes = new Uint8Array(shape.planBytes);
    expectSuccess(shape.core.polyPlan(shape.packed, n, setupOf(q, root), bytes));
    return bytes;
  });
}
