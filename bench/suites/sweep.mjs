/**
 * node bench/suites/sweep.mjs [--all]: races `auto` against every named method that serves, over a
 * sweep of rings, on both compiled backends, and on the addon again without any AVX-512. It fails
 * if one beats `auto` by more than LIMIT. --all prints every time.
 */
import { fileURLToPath } from 'node:url';
import { cpuReports } from '../../support/addon.mjs';
import { METHODS, NAMED_RINGS } from '../../support/poly/rings.mjs';
import { load } from '../../support/library.mjs';
import { capture } from '../../tools/lib/project.mjs';
import { median } from '../statistics.mjs';
import { figure, markdown, productJob, timeInTurns } from './time-products.mjs';

const BACKENDS = {
  native: { RINGKEX_BACKEND: 'native' },
  ...(cpuReports('avx512ifma') && {
    'native, AVX2': { RINGKEX_BACKEND: 'native', RINGKEX_CPU_WITHOUT: 'avx512' },
  }),
  wasm: { RINGKEX_BACKEND: 'wasm' },
};
const LIMIT = 1.15;
const LENGTHS = [16, 64, 256, 701, 1000, 4096, 32768];
/**
 * Modulus widths just below and above each kernel's limit, and one for each number of primes that
 * `crt` uses.
 */
const BITS = [13, 14, 17, 24, 30, 31, 32, 38, 44, 50, 53, 59, 62, 64];
/**
 * Each ring is timed in stages. A stage has a number of rounds, and drops the methods that are too
 * far behind the best.
 */
const LOOKS = [
  [3, Infinity],
  [9, 1.5],
  [21, 1.1],
];
/**
 * Among hundreds of rings, a few lose by chance: a busy moment, or where their tables happen to
 * lie. So a ring that loses is raced again in fresh processes, and the median of those counts.
 */
const RETRIAL = { starts: 5, looks: [LOOKS[0], [101, 1.5]] };

/** A prime of this width that has roots of unity of `order` but not of twice that, or undefined. */
function primeWithRoots(bits, order) {
  const { findNttPrimes } = load('ringkex/poly');
  for (let count = 1; ; count++) {
    const q = attempt(() => findNttPrimes({ bits, n: order / 2, count }))?.at(-1);
    if (q === undefined || (q - 1n) % BigInt(2 * order)) return bits > 32 ? q : q && Number(q);
  }
}

/** Undefined if the library refuses the parameters. */
function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error.code !== 'INVALID_PARAMETER') throw error;
    return undefined;
  }
}

/**
 * Well-known rings, and rings whose primes lack the roots for the last 0 to 3 NTT
 * layers.
 */
function* rings() {
  for (const { n, q, modulo } of Object.values(NAMED_RINGS)) yield { n, q, modulo };
  yield { n: 4096, q: 65537, modulo: 'x^n+1' };
  for (const n of LENGTHS) {
    const order = 2 ** Math.ceil(Math.log2(2 * n));
    for (const bits of BITS) {
      for (const lacking of n > 4096 ? [0, 2] : [0, 1, 2, 3]) {
        const q = primeWithRoots(bits, order >> lacking);
        if (q) yield { n, q, modulo: 'x^n+1' };
      }
    }
  }
}

const nameOf = ({ n, q, modulo }) => `n = ${n}, q = ${q}, ${modulo}`;

/** `auto` first, then each method that has another plan, with their times. */
function race(options, looks) {
  const { createRing } = load('ringkex/poly');
  const auto = createRing(options);
  const named = METHODS.map((method) => attempt(() => createRing({ ...options, method })));
  const all = [auto, ...named.filter((ring) => ring && ring.plan.method !== auto.plan.method)];
  const jobs = all.map(productJob);
  timeInTurns(jobs, 1); // builds the tables
  const times = jobs.map(() => Infinity);
  for (const [rounds, within] of looks) {
    const near = [...jobs.keys()].filter((i) => i === 0 || times[i] <= within * Math.min(...times));
    if (near.length === 1) break;
    // The machine's speed drifts, so each batch is set against that of `auto` in the same round.
    const samples = timeInTurns(
      near.map((i) => jobs[i]),
      rounds,
    );
    const scale = times[0] < Infinity ? times[0] : Math.min(...samples[0]);
    samples.forEach((batches, j) => {
      times[near[j]] = scale * median(batches.map((time, round) => time / samples[0][round]));
    });
  }
  const [first, ...others] = all.map(({ plan }, i) => ({ ...plan, time: times[i] }));
  return {
    name: nameOf(options),
    auto: first,
    others: others.sort((a, b) => a.time - b.time),
  };
}

const ratioOf = ({ auto, others }) => auto.time / others[0].time;
const timed = ({ method, primes, rounds, time }) =>
  `\`${method}\`${rounds ? `, ${2 ** rounds} parts` : ''}${primes > 1 ? `, ${primes} primes` : ''}: ${figure(time)}`;

const worstFirst = (races) => races.toSorted((a, b) => ratioOf(b) - ratioOf(a));

/** Races every ring in a new process, or only those that are named. */
async function raceInChild(backend, names = []) {
  const env = { ...process.env, ...BACKENDS[backend] };
  // V8 would otherwise time its baseline compiler's code for a kernel's first rings.
  const args = ['--no-liftoff', fileURLToPath(import.meta.url), '--child', ...names];
  return JSON.parse(await capture(process.execPath, args, { env }));
}

/** The results, where each ring that `auto` lost is timed again and the median is used. */
async function retryLosses(backend, races) {
  const names = races.filter((result) => ratioOf(result) > LIMIT).map(({ name }) => name);
  if (names.length === 0) return races;
  const retrials = [];
  for (let i = 0; i < RETRIAL.starts; i++) retrials.push(...(await raceInChild(backend, names)));
  return races.map((first) => {
    const again = worstFirst(retrials.filter(({ name }) => name === first.name));
    return again[again.length >> 1] ?? first;
  });
}

function child(names) {
  const races = names.length
    ? [...rings()].filter((ring) => names.includes(nameOf(ring))).map((r) => race(r, RETRIAL.looks))
    : [...rings()].map((ring) => race(ring, LOOKS));
  console.log(JSON.stringify(races.filter(({ others }) => others.length > 0)));
}

async function main() {
  const rows = [];
  for (const backend of Object.keys(BACKENDS)) {
    const races = await retryLosses(backend, await raceInChild(backend));
    if (process.argv.includes('--all')) {
      for (const { name, auto, others } of races)
        console.log([backend, name, ...[auto, ...others].map(timed)].join('; '));
    }
    const [worst] = worstFirst(races);
    if (ratioOf(worst) > LIMIT) process.exitCode = 1;
    const details = [worst.name, timed(worst.auto), timed(worst.others[0])];
    rows.push([backend, races.length, ratioOf(worst).toFixed(2), ...details]);
  }
  const head = ['Backend', 'Rings', 'Worst `auto` ÷ named', 'At', '`auto`, µs', 'Best named, µs'];
  console.log(markdown(head, rows));
}

if (process.argv[2] === '--child') child(process.argv.slice(3));
else await main();
