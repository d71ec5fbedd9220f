import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { CURVES } from '../../tools/tables/nist-curves.mjs';
import { brokenBounds } from '../../tools/tables/nist-layouts.mjs';

test.for(Object.keys(CURVES))('the tables of %s are what their script writes', async (name) => {
  const written = await capture(process.execPath, ['tools/tables/nist.mjs', name]);
  expect(readFileSync(fromRoot(`core-c/nist/${name}_tables.h`), 'utf8')).toBe(written);
});

test.for([
  [{ columnBits: 63, limbs: 9, limbBits: 30 }, 'a column fits'],
  [{ columnBits: 53, limbs: 11, limbBits: 24 }, 'a column fits'],
  [{ columnBits: 63, limbs: 10, limbBits: 26 }, 'R >= 32 p'],
])('the script would refuse P-256 in %j', ([layout, claim]) => {
  expect(brokenBounds(CURVES.p256, layout)).toContain(claim);
});
