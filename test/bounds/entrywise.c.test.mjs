import { expect, test } from 'vitest';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';

test.for([
  [32, 2n ** 31n],
  [64, 2n ** 62n],
])('scaled sums fit %i bits up to q = %s, and no further', async ([bits, limit], context) => {
  const run = await buildProgram(
    context,
    ['test/bounds/entrywise.c', 'test/bounds/support.c'],
    [...TARGETS['interval, 32 bytes'], '-O0'],
  );
  for (const q of [2n, 3n, 12289n, limit - 1n, limit]) expect(await run(bits, q)).toBe('');
  await expect(run(bits, limit + 1n)).rejects.toThrow(/out of range/);
});
