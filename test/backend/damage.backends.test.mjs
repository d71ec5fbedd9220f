import { backend } from 'ringkex';
import { expect, test } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';
import { temporaryPath } from '../../support/workload/record.mjs';

test('an addon that is damaged anywhere is refused, and the process lives', async (context) => {
  context.skip(backend() !== 'native', 'only the addon is a file');
  const output = await capture(process.execPath, ['test/backend/damage.mjs', temporaryPath()]);
  const { whole, ...damaged } = JSON.parse(output);
  expect(whole).toBe('function');
  expect(damaged).toHaveProperty(['rk_gate overwritten']);
  for (const [name, outcome] of Object.entries(damaged)) {
    expect(outcome, name).toMatch(/is damaged or was altered/);
  }
});
