/** Memory, as the growth of a fresh Node process's resident set. */
import { exchangeOf } from './kem-work.mjs';

export const EXCHANGES = 2000;
const HELD_KEYS = 4000;

async function settledBytes() {
  // Buffers and native objects are freed by tasks that follow a collection.
  for (let pass = 0; pass < 2; pass++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return process.memoryUsage.rss();
}

/** Resolves to sizes in bytes. `open` loads an implementation. */
export async function measureMemory(open) {
  const empty = await settledBytes();
  const api = await open();
  const exchange = exchangeOf(api);
  await exchange();
  const loaded = (await settledBytes()) - empty;

  let peak = loaded;
  for (let i = 1; i <= EXCHANGES; i++) {
    await exchange();
    if (i % 50 > 0) continue;
    peak = Math.max(peak, process.memoryUsage.rss() - empty);
    await new Promise(setImmediate);
  }

  // The first batch of keys reuses memory that the exchanges freed, so only the second is measured.
  const held = [];
  const hold = async () => {
    for (let i = 0; i < HELD_KEYS; i++) held.push((await api.generate()).privateKey);
    return settledBytes();
  };
  const before = await hold();
  const perKey = ((await hold()) - before) / (held.length - HELD_KEYS);
  return { loaded, peak, perKey };
}
