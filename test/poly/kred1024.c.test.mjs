import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';

const KERNEL = 'core-c/research/newhope/kred1024.c';

test('the committed tables are what their script writes', async () => {
  const written = await capture(process.execPath, ['tools/tables/kred1024.mjs']);
  expect(readFileSync(fromRoot('core-c/research/newhope/kred1024_tables.h'), 'utf8')).toBe(written);
});

test.for(['portable', 'avx2'])('%s evaluates at the odd powers of 7', async (target, context) => {
  const run = await buildProgram(context, ['test/poly/kred1024.c', KERNEL], TARGETS[target]);
  expect(await run()).toBe('0\n');
});

test.for([16, 32])('no input overflows %i-byte vectors', async (bytes, context) => {
  const sources = ['test/bounds/kred1024.c', 'test/bounds/support.c', KERNEL];
  const run = await buildProgram(context, sources, [...TARGETS[`interval, ${bytes} bytes`], '-O0']);
  await expect(run()).resolves.toBe('');
});
