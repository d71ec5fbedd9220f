/**
 * Times `multiply` through the public API, on typed arrays with `out`. The rings take turns, and
 * each keeps its best round. Run by `timeProducts`, once for each backend.
 */
import { fileURLToPath } from 'node:url';
import { capture } from '../../tools/lib/project.mjs';
import { load } from '../../support/library.mjs';
import { generator, resultType } from '../../support/poly/oracle.mjs';

const path = fileURLToPath(import.meta.url);

/** Resolves to { microseconds: one for each ring, peakBytes, startBytes }. A q given as text is a bigint. */
export async function timeProducts(backend, rings, rounds) {
  const env = { ...process.env, RINGKEX_BACKEND: backend };
  return JSON.parse(
    await capture(process.execPath, [path, JSON.stringify({ rings, rounds })], { env }),
  );
}

export const markdown = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');

export const figure = (value) => (value < 100 ? value.toPrecision(3) : value.toFixed(0));

const random = generator('timing');

/** A ring's product of two random factors, and how many of them make a batch. */
export function productJob({ multiply, n, q }) {
  const [a, b, out] = [1, 2, 3].map(() => random(resultType(q), n));
  return { run: () => multiply(a, b, out), repeats: Math.ceil(8192 / Math.max(n, 128)) };
}

/** The jobs take turns. Returns each one's microseconds a product, one figure a round. */
export function timeInTurns(jobs, rounds) {
  const samples = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach(({ run, repeats }, j) => {
      const start = performance.now();
      for (let i = 0; i < repeats; i++) run();
      samples[j].push((1000 * (performance.now() - start)) / repeats);
    });
  }
  return samples;
}

if (process.argv[1] === path) {
  const { rings, rounds } = JSON.parse(process.argv[2]);
  const { createRing } = load('ringkex/poly');
  const startBytes = process.memoryUsage.rss();
  const jobs = rings.map((options) => {
    const q = typeof options.q === 'string' ? BigInt(options.q) : options.q;
    return productJob(createRing({ modulo: 'x^n+1', ...options, q }));
  });
  const microseconds = timeInTurns(jobs, rounds).map((samples) => Math.min(...samples));
  console.log(
    JSON.stringify({ microseconds, startBytes, peakBytes: process.resourceUsage().maxRSS * 1024 }),
  );
}
