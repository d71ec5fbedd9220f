/** What keeps Node's cold start short, and what that must not cost. */
import { expect, test } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';

const printed = async (expression) =>
  JSON.parse(await capture(process.execPath, ['-p', `JSON.stringify(${expression})`]));

test('ringkex is two files, and ringkex/hpke one more', async () => {
  const count = (entry) => `(require('${entry}'), Object.keys(require.cache).length)`;
  expect(await printed(`[${count('ringkex')}, ${count('ringkex/hpke')}]`)).toEqual([2, 3]);
});

test('logged errors and keys show the names of their classes', async () => {
  const keys = "Object.values(require('ringkex').xwing.generateKeyPair())";
  const classes = `[require('ringkex').RingkexError, ...${keys}.map((key) => key.constructor)]`;
  expect(await printed(`${classes}.map(({ name }) => name)`)).toEqual([
    'RingkexError',
    'KemPublicKey',
    'KemPrivateKey',
  ]);
});
