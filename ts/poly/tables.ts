/**
 * The tables of a plan are public and can be rebuilt, so rings borrow them from one cache of
 * bounded size. However many rings a program holds, their tables take no more than that.
 */
import { RingkexError } from '../errors.js';
import { polyCore } from '../generated/poly.js';
import type { Parameters } from './options.js';
import { type Shape, setupOf } from './shape.js';

const MAX_BYTES = 64 * 2 ** 20;

/** Counted with each entry, so that many small ones are bounded too. */
const OVERHEAD = 1024;

interface Entry {
  bytes: Uint8Array | undefined;
  used: boolean;
}

/** Oldest first. */
const cache = new Map<string, Entry>();
let cachedBytes = 0;

/** The core refuses only arrays that changed size after they were checked. */
export function expectSuccess(status: number): void {
  if (status !== 0)
    throw new RingkexError('INVALID_LENGTH', 'an array was resized or detached during the call');
}

/** Drops the oldest entries. One that was used since the last sweep goes to the back instead. */
function makeRoom(size: number): void {
  for (const [key, entry] of cache) {
    if (cachedBytes + size <= MAX_BYTES) return;
    cache.delete(key);
    if (entry.used) {
      entry.used = false;
      cache.set(key, entry);
    } else {
      cachedBytes -= entry.bytes!.length + OVERHEAD;
      entry.bytes = undefined;
    }
  }
}

/** Returns a function that gives the plan, building it if it is not in the cache. */
export function tablesOf({ n, q }: Parameters, shape: Shape, root?: bigint): () => Uint8Array {
  const key = [shape.packed, n, q, root].join();
  const build = (): Entry => {
    makeRoom(shape.planBytes + OVERHEAD);
    const bytes = new Uint8Array(shape.planBytes);
    expectSuccess(polyCore().polyPlan(shape.packed, n, setupOf(q, root), bytes));
    const built = { bytes, used: false };
    cache.set(key, built);
    cachedBytes += bytes.length + OVERHEAD;
    return built;
  };
  let entry: Entry | undefined;
  return () => {
    if (!entry?.bytes) entry = cache.get(key) ?? build();
    entry.used = true;
    return entry.bytes!;
  };
}
