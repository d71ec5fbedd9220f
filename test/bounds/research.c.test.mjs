import { expect, test } from 'vitest';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';

const SOURCES = [
  ...['test/bounds/research.c', 'test/bounds/support.c'],
  ...['newhope/ring', 'nttru/ring', 'newhope/kred1024'].map((name) => `core-c/research/${name}.c`),
];
const BUILDS = {
  '16-byte vectors': TARGETS['interval, 16 bytes'],
  '32-byte vectors': TARGETS['interval, 32 bytes'],
  'Plantard arithmetic': [...TARGETS['interval, 16 bytes'], '-DNTTRU_PLANTARD'],
};
const [UNIFORM_LIMIT, FIELD_LIMIT] = [5 * 12289, 2 ** 13];

test.for(Object.keys(BUILDS))(
  'NewHope and NTTRU cannot overflow with %s',
  async (name, context) => {
    const run = await buildProgram(context, SOURCES, [...BUILDS[name], '-O0']);
    await expect(run(UNIFORM_LIMIT, FIELD_LIMIT)).resolves.toBe('');
    await expect(run(4 * UNIFORM_LIMIT, FIELD_LIMIT)).rejects.toThrow('out of range');
    await expect(run(UNIFORM_LIMIT, 4 * FIELD_LIMIT)).rejects.toThrow('out of range');
  },
);
