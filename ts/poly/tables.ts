/** The tables of a plan. */
import type { Resident } from '../backend/residents.js';
import { RingkexError } from '../check/errors.js';
import { cached } from './cache.js';
import type { Parameters } from './options.js';
import { type Shape, setupOf } from './shape.js';

/** The core refuses only arrays that changed size after they were checked. */
export function expectSuccess(status: number): void {
  if (status !== 0)
    throw new RingkexError('INVALID_LENGTH', 'an array was resized or detached during the call');
}

/** Bytes for the addon. WASM has the bytes in its own memory, and there is no other copy. */
export type Tables = Uint8Array | Resident;

/** A program has a second backend only if it started from a snapshot. */
const cores: Shape['core'][] = [];

/** Names a shape in the cache. What one backend has made is never given to another. */
export function keyOf({ core, packed }: Shape): string {
  if (!cores.includes(core)) cores.push(core);
  return `${cores.indexOf(core)},${packed}`;
}

/** Returns a function that gives the plan, building it if it is not in the cache. */
export function tablesOf({ n, q }: Parameters, shape: Shape, root?: bigint): () => Tables {
  const { core, packed, planBytes } = shape;
  const key = ['plan', keyOf(shape), n, q, root].join();
  const build = (): Uint8Array => {
    const bytes = new Uint8Array(planBytes);
    expectSuccess(core.polyPlan(packed, n, setupOf(q, root), bytes));
    return bytes;
  };
  const { keep } = core;
  if (!keep) return cached(key, planBytes, build);
  return cached(
    key,
    planBytes,
    () => keep(build),
    (resident) => resident.release(),
  );
}
