import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../tools/lib/project.mjs';

test.for([
  ['core-c/research/newhope/gather_table.h', 'tools/tables/newhope.mjs'],
  ['core-c/research/nttru/tables.h', 'tools/tables/nttru.mjs'],
  ['core-c/sym/sha2_tables.h', 'tools/tables/sha2.mjs'],
])('%s is what %s prints', async ([table, script]) => {
  expect(readFileSync(fromRoot(table), 'utf8')).toBe(await capture(process.execPath, [script]));
});
