/** A passphrase, seed or message in an argument that a function lacks. */
import { init, xwing } from 'ringkex';
import { createRecipient, createSender, deriveKeyPair, open, seal } from 'ringkex/hpke';
import { openRequest, sealRequest } from 'ringkex/hpke';
import {
  exportPrivateKey,
  exportPublicKey,
  fingerprint,
  importPrivateKey,
  importPublicKey,
} from 'ringkex/keys';
import { nttru } from 'ringkex/research';
import { expect, test } from 'vitest';
import { thrown } from '../../support/data.mjs';
import { refuses } from './support.mjs';

const { publicKey, privateKey } = xwing.generateKeyPair();
const seed = privateKey.toBytes();
const { ciphertext, sharedSecret } = xwing.encapsulate(publicKey);
const sender = await createSender(publicKey);
const recipient = await createRecipient(privateKey, sender.enc);

/** The functions that might be given one, with all the arguments that they take. */
const CALLS = {
  generateKeyPair: [xwing.generateKeyPair],
  'nttru.generateKeyPair': [nttru.generateKeyPair],
  'kem.importPrivateKey': [xwing.importPrivateKey, seed],
  encapsulate: [xwing.encapsulate, publicKey],
  decapsulate: [xwing.decapsulate, privateKey, ciphertext],
  'privateKey.toBytes': [privateKey.toBytes.bind(privateKey)],
  exportPrivateKey: [exportPrivateKey, privateKey, 'pem'],
  importPrivateKey: [importPrivateKey, exportPrivateKey(privateKey, 'pem'), {}],
  seal: [seal, publicKey, seed, {}],
  open: [open, privateKey, await seal(publicKey, seed), {}],
  sealRequest: [sealRequest, publicKey, seed, {}],
  openRequest: [openRequest, privateKey, (await sealRequest(publicKey, seed)).sealed, {}],
  createSender: [createSender, publicKey, {}],
  createRecipient: [createRecipient, privateKey, sender.enc, {}],
  'recipient.open': [recipient.open, await sender.seal(seed, seed), seed],
  'sender.seal': [sender.seal, seed, seed],
  deriveKeyPair: [deriveKeyPair, xwing, seed],
};

test.for(Object.keys(CALLS))(
  '%s refuses what it would ignore, and shows none of it',
  async (name) => {
    const [call, ...args] = CALLS[name];
    const message = /^(?!.*hunter2).*would ignore/;
    for (const extra of [
      ['hunter2'],
      [''],
      [seed],
      [{ passphrase: 'hunter2' }],
      [undefined, 'hunter2'],
      ['aes-256-cbc', 'hunter2'],
      [600000, 'hunter2'],
      [0, undefined, undefined, 'hunter2'],
      [{ cipher: 'aes-256-cbc' }, seed],
    ]) {
      await refuses(() => call(...args, ...extra), 'INVALID_TYPE', message, `${extra}`);
    }
    await call(...args, undefined, null, 7);
  },
);

test('the functions still work as callbacks', async () => {
  const pairs = [
    ...Array.from({ length: 2 }, xwing.generateKeyPair),
    ...['alice', { name: 'bob' }].map(xwing.generateKeyPair),
    await init().then(xwing.generateKeyPair),
    // As lodash's times calls it.
    xwing.generateKeyPair(0),
  ];
  const seeds = pairs.map((pair) => pair.privateKey.toBytes());
  const publicKeys = pairs.map((pair) => pair.publicKey.toBytes());
  const imported = seeds.map(xwing.importPrivateKey);
  expect(imported.map((key) => key.publicKey.toBytes())).toEqual(publicKeys);
  expect(Array.from(publicKeys, xwing.importPublicKey).map(xwing.encapsulate)).toHaveLength(6);
  expect([ciphertext].map(xwing.decapsulate.bind(null, privateKey))).toEqual([sharedSecret]);
  expect(await Promise.resolve(publicKey).then(xwing.encapsulate)).toHaveProperty('ciphertext');
  new Set(publicKeys).forEach(xwing.importPublicKey);
  new Map([['alice', seed]]).forEach(xwing.importPrivateKey);
  // As lodash's mapValues calls it.
  expect(xwing.importPrivateKey(seed, 'alice', { alice: seed }).toBytes()).toEqual(seed);
});

test('seeds.map(generateKeyPair) does not drop the seeds', () => {
  expect(thrown(() => [seed].map(xwing.generateKeyPair)).code).toBe('INVALID_TYPE');
});

test('a function that could be given no secret ignores surplus arguments', () => {
  const bytes = publicKey.toBytes('hex');
  expect(xwing.importPublicKey(bytes, 'x').equals(publicKey, 'x')).toBe(true);
  const file = exportPublicKey(publicKey, 'pem', {});
  expect(fingerprint(importPublicKey(file, {}, 'x'), 'x')).toBe(fingerprint(publicKey));
});
