/**
 * Tables are public and can be rebuilt, so rings keep them in one shared cache of bounded size.
 * However many rings a program holds, their tables take no more than that.
 */
const MAX_BYTES = 64 * 2 ** 20;

/** Added to each entry's size, so that the number of small entries is bounded too. */
const OVERHEAD = 1024;

/** Eviction sorts all entries. Freeing at least this much spreads that cost over many small ones. */
const MIN_FREED = 2 ** 20;

/** How many dropped keys keep their time of last use. Each takes about 100 bytes. */
const MAX_DROPPED = 4096;

interface Entry<T = unknown> {
  readonly key: string;
  readonly size: number;
  /** Undefined once it is dropped. */
  value: T | undefined;
  readonly release: (() => void) | undefined;
  /** The time of its last use, and how long that was after the use before. */
  used: number;
  gap: number;
}

const entries = new Map<string, Entry>();
const dropped = new Map<string, number>();
let heldBytes = 0;

/** A logical clock, which advances whenever a different entry is used. */
let clock = 0;

function drop(entry: Entry): void {
  entries.delete(entry.key);
  entry.value = undefined;
  entry.release?.();
  heldBytes -= entry.size;
  dropped.set(entry.key, entry.used);
  if (dropped.size > MAX_DROPPED) dropped.delete(dropped.keys().next().value!);
}

/**
 * Evicts entries to make room for one that was last used at the time `since`. Entries that have not
 * been used since then go first, oldest first. The others are probably used in a cycle with it, as
 * the primes of an RNS ring are. In a cycle the oldest entry is the next one needed, so evicting it
 * would rebuild every entry on every pass. Of those, the one whose next use is expected last goes.
 */
function makeRoom(size: number, since: number): void {
  if (heldBytes + size <= MAX_BYTES) return;
  const target = Math.min(MAX_BYTES - size, heldBytes - MIN_FREED);
  const all = [...entries.values()];
  const idle = all.filter(({ used }) => used < since).sort((a, b) => a.used - b.used);
  const busy = all
    .filter(({ used }) => used >= since)
    .sort((a, b) => b.used + b.gap - (a.used + a.gap));
  for (const entry of [...idle, ...busy]) {
    if (heldBytes <= target) return;
    drop(entry);
  }
}

function add<T>(key: string, size: number, build: () => T, release?: (value: T) => void): Entry<T> {
  const since = dropped.get(key);
  dropped.delete(key);
  makeRoom(size, since ?? Infinity);
  // The space is reserved first, because `build` may add other entries.
  heldBytes += size;
  try {
    const value = build();
    const used = ++clock;
    const entry = {
      key,
      size,
      value,
      release: release && (() => release(value)),
      used,
      gap: used - (since ?? used),
    };
    entries.set(key, entry);
    return entry;
  } catch (error) {
    heldBytes -= size;
    throw error;
  }
}

/**
 * Returns a function that gives the value for `key`, which takes `bytes`, building it if it is not
 * in the cache. Keep the function, and not the value, between calls. `release` is called when a
 * value is evicted.
 */
export function cached<T extends object>(
  key: string,
  bytes: number,
  build: () => T,
  release?: (value: T) => void,
): () => T {
  let entry: Entry<T> | undefined;
  return () => {
    if (!entry?.value)
      entry =
        (entries.get(key) as Entry<T> | undefined) ?? add(key, bytes + OVERHEAD, build, release);
    if (entry.used !== clock) {
      entry.gap = ++clock - entry.used;
      entry.used = clock;
    }
    return entry.value!;
  };
}
