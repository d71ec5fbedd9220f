import { backend } from 'ringkex';
import { expect, test } from 'vitest';
import { ADDON_PATH } from '../../tools/targets/addon.mjs';
import { misuse, samples } from '../../support/boundary/misuse.mjs';
import { operations, uncovered } from '../../support/workload/calls.mjs';
import { rawOperation } from '../../support/workload/raw.mjs';
import { record } from '../../support/workload/record.mjs';

test('every raw operation refuses or survives bad arguments', async (context) => {
  if (backend() === 'js') context.skip('it shares its bindings with WASM');
  const addon = backend() === 'native' ? ADDON_PATH : undefined;
  const calls = samples(await record(addon, { avx512: true }));
  expect(uncovered(calls)).toEqual([]);
  for (const call of calls) {
    const operation = operations.get(call.name);
    misuse(operation, rawOperation(call.name), call);
  }
});
