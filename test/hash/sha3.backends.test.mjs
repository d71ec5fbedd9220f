import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { fromHex, seeded, toHex } from '../support/data.mjs';
import { core } from '../support/library.mjs';
import { vectors } from '../support/needs.mjs';

const FUNCTIONS = ['SHA3-256', 'SHA3-512', 'SHAKE128', 'SHAKE256'];

function hash(name, message, length) {
  const digest = new Uint8Array(length);
  core('hash').hash(FUNCTIONS.indexOf(name), digest, message);
  return toHex(digest);
}

test.for(FUNCTIONS)('%s passes the NIST vectors', (name, context) => {
  const cases = vectors(context, `sha3/${name}.json`).testGroups.flatMap(({ tests }) => tests);
  expect(cases.length).toBeGreaterThan(70);
  for (const { msg, len, md } of cases) {
    expect(hash(name, fromHex(msg).subarray(0, len / 8), md.length / 2)).toBe(md.toLowerCase());
  }
});

test.for(FUNCTIONS)('%s agrees with node:crypto at every length up to three blocks', (name) => {
  const random = seeded(name);
  for (let length = 0; length <= 3 * 168 + 1; length++) {
    const message = random.bytes(length);
    const options = name.startsWith('SHAKE') ? { outputLength: 506 - length } : {};
    const expected = createHash(name, options).update(message).digest('hex');
    expect(hash(name, message, expected.length / 2)).toBe(expected);
  }
});
