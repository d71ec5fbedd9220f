/**
 * Known answers that need no vector files. digests.json is the output of reference.mjs, which runs
 * the same work on independent implementations, and never that of this package. Version 0.1.0 gives
 * the same digests for the work that it can do, except for transforms modulo x^n-1.
 */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ours } from '../../support/accumulated/ours.mjs';
import { WORK, digestOf } from '../../support/accumulated/work.mjs';

const DIGESTS = JSON.parse(
  readFileSync(new URL('../../support/accumulated/digests.json', import.meta.url), 'utf8'),
);

test.for(Object.keys(WORK))('%s', async (name) => {
  expect(await digestOf(name, ours)).toBe(DIGESTS[name]);
});
