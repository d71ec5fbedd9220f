import { expect, test } from 'vitest';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';

const sources = [
  ...['mlkem', 'support'].map((name) => `test/bounds/${name}.c`),
  ...['algebra', 'ntt', 'tables'].map((name) => `core-c/mlkem/${name}.c`),
];

test.for(['interval, scalar', 'interval, 16 bytes', 'interval, 32 bytes'])(
  'ML-KEM cannot overflow, and would without a reduction: %s',
  async (target, context) => {
    const run = await buildProgram(context, sources, [...TARGETS[target], '-O0']);
    await expect(run()).resolves.toBe('');
    await expect(run('unreduced')).rejects.toThrow(/out of range/);
  },
);
