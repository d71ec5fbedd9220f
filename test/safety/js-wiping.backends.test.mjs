/** After public calls, failed ones included, no array that the TypeScript made holds a secret. */
import { backend } from 'ringkex';
import { expect, test } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';

test('a caller who wipes its results and destroys its objects leaves no secret behind', async (context) => {
  if (backend() === 'js') context.skip("the js backend's own working memory is not all wiped");
  // The arrays are watched from before the package loads, which takes a process of its own.
  const report = await capture(process.execPath, ['support/js-wiping/built.mjs']);
  expect(JSON.parse(report)).toEqual({ backend: backend(), findings: [] });
});
