/** Runs the race, one scheme at a time. */
import { SCHEMES } from '../protocol/exchange.mjs';
import { contendersFor } from './contenders.js';
import { serveJob } from './jobs.js';
import { loadLibrary } from './library.js';
import { interleave } from './timing.js';

export interface RaceReport {
  scheme: string;
  /** Milliseconds an exchange, for each library that has the scheme. */
  times: Map<string, number>;
  /** Of the whole race, from 0 to 1. */
  progress: number;
}

const ROUNDS = 7;
const TURN_MILLISECONDS = 50;

serveJob(async function* (): AsyncIterable<RaceReport> {
  await loadLibrary();
  for (const [index, kem] of SCHEMES.entries()) {
    const contenders = await contendersFor(kem);
    const turns = interleave([...contenders.values()], ROUNDS, TURN_MILLISECONDS);
    for await (const { round, medians } of turns) {
      const times = new Map([...contenders.keys()].map((name, i) => [name, medians[i]!]));
      yield { scheme: kem.name, times, progress: (index + round / ROUNDS) / SCHEMES.length };
    }
  }
});
