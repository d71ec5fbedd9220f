/** Times one product by every method that exists for a ring. */
import { createRing, type Method } from 'ringkex/poly';
import { reasonOf } from '../ui/format.js';
import { serveJob } from '../workers/jobs.js';
import { loadLibrary } from '../library.js';
import { fill, METHODS, type RingShape } from './rings.js';
import { interleave } from '../workers/timing.js';

export interface MethodsInput {
  shape: RingShape;
  chosen: { method: Method; rounds?: number };
}

export interface MethodsReport {
  timed: { method: Method; milliseconds: number }[];
  refused: { method: Method; reason: string }[];
}

serveJob(async function* ({ shape, chosen }: MethodsInput): AsyncIterable<MethodsReport> {
  await loadLibrary();
  const auto = createRing(shape);
  // Adding zero gives the ring's own typed arrays, which are its fast path.
  const a = auto.add(fill('Random', shape), []);
  const b = auto.add(fill('Random', shape), []);
  const out = auto.multiply(a, b);
  const expected = out.join();

  const contenders = [];
  const refused = [];
  for (const method of METHODS) {
    let ring;
    try {
      ring = createRing({ ...shape, ...(method === chosen.method ? chosen : { method }) });
    } catch (error) {
      refused.push({ method, reason: reasonOf(error) });
      continue;
    }
    if (ring.multiply(a, b).join() !== expected) throw new Error(`${method} and auto disagree.`);
    contenders.push({ method, work: () => ring.multiply(a, b, out) });
  }

  for await (const { medians } of interleave(
    contenders.map(({ work }) => work),
    7,
    8,
  )) {
    yield {
      timed: contenders.map(({ method }, i) => ({ method, milliseconds: medians[i]! })),
      refused,
    };
  }
});
