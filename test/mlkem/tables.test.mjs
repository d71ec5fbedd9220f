import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../scripts/lib/project.mjs';

test('the committed tables are what their script writes', async () => {
  const written = await capture(process.execPath, ['scripts/tables/mlkem.mjs']);
  expect(readFileSync(fromRoot('core-c/kem/mlkem_tables.c'), 'utf8')).toBe(written);
});
