import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { findNttPrimes } from 'ringkex/poly';
import { expect, test } from 'vitest';
import poly, { KERNELS } from '../../core-c/ops/poly.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { BABY_BEAR, GOLDILOCKS } from '../../support/poly/rings.mjs';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';

/** What a product runs. plans_stubs.c replaces the functions on residues. */
const PROVED = /^(ntt|poly\/routes)\/|^poly\/(truncated|layout|plan|steps|parts|product)\.c/;
const SOURCES = poly.sources
  .filter((source) => PROVED.test(source))
  .map((source) => `core-c/${source}`);
const kernel = (name) => KERNELS.indexOf(name);
const numbers = (text) => text.trim().split(/\s+/).map(Number);

const build = (context, bytes = 32, sources = SOURCES) =>
  buildProgram(
    context,
    ['test/bounds/plans.c', 'test/bounds/plans_stubs.c', 'test/bounds/support.c', ...sources],
    [...TARGETS[`interval, ${bytes} bytes`], '-O0'],
  );

/** RINGKEX_SWEEP=12 takes the sweep to n = 2^12. */
const LOG_N = Number(process.env.RINGKEX_SWEEP ?? 10);

/** Five minutes, and four times that for each step past the default. */
const SWEEP_TIMEOUT = 300_000 * 4 ** Math.max(0, LOG_N - 10);

test.for([16, 32, 64])(
  'no plan can overflow %i-byte vectors',
  { timeout: SWEEP_TIMEOUT },
  async (bytes, context) => {
    const named = [17, 257, 3329, 7681, 12289, 65537, 8380417, 8383489, 16760833, 998244353];
    const ownKernels = [BABY_BEAR, GOLDILOCKS];
    const widest = [30, 31, 49, 50, 59, 61, 62, 64].map(
      (bits) => findNttPrimes({ bits, n: 2 ** LOG_N })[0],
    );
    const moduli = [...named, ...ownKernels, ...findNttPrimes({ bits: 14, n: 16 }), ...widest];
    const run = await build(context, bytes);
    const plans = numbers(await run('sweep', bytes === 32 ? LOG_N : LOG_N - 2, ...moduli));
    console.log(`Proved ${plans.reduce((sum, count) => sum + count)} plans`);
    expect(plans.map((count) => count >= 16)).toEqual(KERNELS.map(() => true));
  },
);

test('the sweep fails, and does not hang, when sums lose their reduction', async (context) => {
  const read = (name) => readFileSync(fromRoot('core-c/ntt', name), 'utf8');
  const [sound, faulty] = ['return unsigned_fold(r, f->sum_step);', 'return r;'];
  expect(read('families/lazy.inc.h')).toContain(sound);
  const planted = read('kernels/shoup64.c')
    .replace('#include "../families/lazy.inc.h"', () =>
      read('families/lazy.inc.h').replace(sound, faulty),
    )
    .replaceAll('#include "', '#include "ntt/kernels/');
  const path = 'build/planted/shoup64.c';
  mkdirSync(fromRoot('build/planted'), { recursive: true });
  writeFileSync(fromRoot(path), planted);
  const sources = SOURCES.map((source) => (source.endsWith('/shoup64.c') ? path : source));
  const run = await build(context, 32, sources);
  // Sums modulo so small a prime would need 2^50 terms to overflow 64 bits.
  await expect(run('sweep', 4, 12289)).rejects.toThrow(/sum: never stops growing/);
});

test("Scott's largest excesses are 2 lg n + 2 forward and 2n back", async (context) => {
  const run = await build(context);
  for (const logN of [8, 9, 10]) {
    expect(numbers(await run('excess', kernel('lazy32'), logN, 12289))).toEqual([
      2 * logN + 2,
      2 * 2 ** logN,
    ]);
  }
  expect(await run('prove', kernel('lazy32'), 10, 12289)).toBe('0 0\n');
});

test('at n = 512, q = 8383489 needs his L = 4 in signed words, and half that in ours', async (context) => {
  const run = await build(context);
  const inverseExcess = async (q) => numbers(await run('excess', kernel('lazy32'), 9, q))[1];
  const unreduced = await inverseExcess(12289);
  expect(2 ** Math.ceil(Math.log2((unreduced * 8383489) / 2 ** 31))).toBe(4);
  expect(await inverseExcess(8383489)).toBe(unreduced / 2);
});

test.for([
  ['lazy32', 9, 8383489],
  ['lazy32', 10, 16760833],
  ['kred32', 8, 7681],
  ['kred32', 10, 12289],
  ['barrett16', 7, 3329],
  ['shoup32', 8, 998244353],
  ['shoup31', 8, BABY_BEAR],
  ['float64', 8, 1125899904679937],
  ['shoup52', 8, 1125899904679937],
  ['shoup64', 10, 576460752303210497n],
])('%s at n = 2^%i, q = %s fails when reductions are removed', async ([name, logN, q], context) => {
  const run = await build(context);
  const prove = (...without) => run('prove', kernel(name), logN, q, ...without);
  const [forward, inverse] = numbers(await prove());
  await expect(prove(0, 2 ** Math.floor(Math.log2(inverse)))).rejects.toThrow(/out of range/);
  if (forward) await expect(prove(forward, 0)).rejects.toThrow(/out of range/);
});
