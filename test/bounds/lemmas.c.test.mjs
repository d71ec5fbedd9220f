import { expect, test } from 'vitest';
import { cpuReports } from '../../support/addon.mjs';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';

const FLAGS = [...TARGETS.avx2, '-O3', '-ffp-contract=off'];

test('the 16-bit lemmas hold for every input', async (context) => {
  const run = await buildProgram(context, ['test/bounds/lemmas16.c'], FLAGS);
  expect(await run()).toBe('barrett 0, canonical 0, montgomery 0, product 0, plantard 0\n');
});

test('the wider lemmas hold for a million samples each', async (context) => {
  const run = await buildProgram(context, ['test/bounds/lemmas_wide.c'], FLAGS);
  expect(await run()).toBe('0\n');
});

test('they hold on AVX-512 too, with those of 52-bit words', async (context) => {
  context.skip(!cpuReports('avx512ifma'), 'this CPU lacks AVX-512');
  const run = await buildProgram(context, ['test/bounds/lemmas512.c'], FLAGS);
  expect(await run()).toBe('0\n');
});
