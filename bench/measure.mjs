/** Interleaved timing. A timer is `(count) => milliseconds`, for that many operations. */

/**
 * A headline row gets `headlineRounds` in place of `rounds`. `starts` is the number of fresh
 * processes or pages that a first-call figure is measured in.
 */
export const FULL = { warmUpMs: 120, batchMs: 8, rounds: 15, headlineRounds: 54, starts: 3 };
export const QUICK = { warmUpMs: 70, batchMs: 5, rounds: 14, headlineRounds: 14, starts: 1 };
/** For a race between two commits, in which each of the `starts` also runs all the rounds. */
export const AGAINST = { warmUpMs: 120, batchMs: 4, rounds: 40, starts: 10 };
export const UNTIMED = { warmUpMs: 0, rounds: 0 };

/** A timer for a function. Only an asynchronous API pays for an `await`. */
export function timerOf(step, isAsync) {
  return async (count) => {
    const start = performance.now();
    if (isAsync) for (let i = 0; i < count; i++) await step();
    else for (let i = 0; i < count; i++) step();
    return performance.now() - start;
  };
}

/**
 * Runs a timer for `warmUpMs`, and on for as long as the compiler keeps making it faster.
 * Resolves to the count that fills one batch.
 */
export async function warmUp(timer, { warmUpMs, batchMs }) {
  let count = 1;
  let best = Infinity;
  for (let spent = 0, until = warmUpMs; spent < until;) {
    const ms = await timer(count);
    spent += ms;
    if (ms < batchMs / 4) {
      count *= 3;
      continue;
    }
    if (ms / count < best * 0.9) until = Math.max(until, spent + warmUpMs / 2);
    best = Math.min(best, ms / count);
    count = Math.ceil(batchMs / best);
  }
  return count;
}

/**
 * Resolves to each timer's microseconds an operation, one figure a round. Every round gives each
 * timer one batch of about the same duration, so a slow spell of the machine falls on all alike.
 * The order is shuffled, so that nobody always inherits the same neighbour's garbage and caches.
 */
export async function interleave(timers, settings) {
  const counts = [];
  for (const timer of timers) counts.push(await warmUp(timer, settings));
  const samples = timers.map(() => []);
  for (let round = 0; round < settings.rounds; round++) {
    const waiting = [...timers.keys()];
    while (waiting.length > 0) {
      const [i] = waiting.splice(Math.floor(Math.random() * waiting.length), 1);
      samples[i].push((1000 * (await timers[i](counts[i]))) / counts[i]);
    }
    // Lets finalisers and other queued tasks run.
    await new Promise((resolve) => setTimeout(resolve));
  }
  return samples;
}
