/** The build for Node is shortened, which users must not see. */
import { expect, test } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';

const printed = async (expression) =>
  JSON.parse(await capture(process.execPath, ['-p', `JSON.stringify(${expression})`]));

test('logged errors and keys show the names of their classes', async () => {
  const keys = "Object.values(require('ringkex').xwing.generateKeyPair())";
  const classes = `[require('ringkex').RingkexError, ...${keys}.map((key) => key.constructor)]`;
  expect(await printed(`${classes}.map(({ name }) => name)`)).toEqual([
    'RingkexError',
    'KemPublicKey',
    'KemPrivateKey',
  ]);
});
