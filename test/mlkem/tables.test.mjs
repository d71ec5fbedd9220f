import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../tools/lib/project.mjs';

test('the committed tables are what their script writes', async () => {
  const written = await capture(process.execPath, ['tools/tables/mlkem.mjs']);
  expect(readFileSync(fromRoot('core-c/mlkem/tables.c'), 'utf8')).toBe(written);
});
