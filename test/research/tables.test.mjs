import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../scripts/lib/project.mjs';

test.for([
  ['core-c/kem/nttru_tables.h', 'scripts/tables/nttru.mjs'],
  ['core-c/sym/sha2_tables.h', 'scripts/tables/sha2.mjs'],
])('%s is what %s prints', async ([table, script]) => {
  expect(readFileSync(fromRoot(table), 'utf8')).toBe(await capture(process.execPath, [script]));
});
