/** Runs the race, one heat at a time. */
import { contendersFor } from './contenders.js';
import { HEATS } from './heats.js';
import { serveJob } from '../workers/jobs.js';
import { loadLibrary } from '../library.js';
import { sealedContenders } from './sealed-contenders.js';
import { interleave } from '../workers/timing.js';

export interface RaceReport {
  heat: string;
  /** Milliseconds a run, for each library that takes part. */
  times: Map<string, number>;
  /** Of the whole race, from 0 to 1. */
  progress: number;
}

const ROUNDS = 7;
const TURN_MILLISECONDS = 50;

serveJob(async function* (): AsyncIterable<RaceReport> {
  await loadLibrary();
  for (const [index, { name: heat, kem }] of HEATS.entries()) {
    const contenders = await (kem ? contendersFor(kem) : sealedContenders());
    const turns = interleave([...contenders.values()], ROUNDS, TURN_MILLISECONDS);
    for await (const { round, medians } of turns) {
      const times = new Map([...contenders.keys()].map((name, i) => [name, medians[i]!]));
      yield { heat, times, progress: (index + round / ROUNDS) / HEATS.length };
    }
  }
});
