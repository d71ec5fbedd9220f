/** Timing, for the workers. */

/** Does its work once. Only work that returns a promise is awaited. */
export type Work = () => unknown;

/** Milliseconds for one run, over a turn of at least `length` milliseconds. */
async function takeTurn(work: Work, length: number): Promise<number> {
  const start = performance.now();
  let runs = 0;
  let elapsed = 0;
  // Reading the clock can cost as much as a small product, so the batches grow.
  for (let batch = 1; elapsed < length; batch = Math.ceil(runs / 4)) {
    for (let i = 0; i < batch; i++) {
      const result = work();
      if (result instanceof Promise) await result;
    }
    runs += batch;
    elapsed = performance.now() - start;
  }
  return elapsed / runs;
}

const median = (values: number[]) => [...values].sort((x, y) => x - y)[values.length >> 1]!;

/**
 * Gives each contender a turn in every round, so that a busy moment falls on all alike, and yields
 * their median times so far. A longer, uncounted first turn lets the engine optimise each.
 */
export async function* interleave(contenders: Work[], rounds: number, turnLength: number) {
  for (const work of contenders) await takeTurn(work, 4 * turnLength);
  const times = contenders.map((): number[] => []);
  for (let round = 1; round <= rounds; round++) {
    for (const [i, work] of contenders.entries()) times[i]!.push(await takeTurn(work, turnLength));
    yield { round, medians: times.map(median) };
  }
}
