/** Lists of private keys. host.test.mjs has them with WebCrypto. */
import { mlkem512, mlkem768, mlkem1024, xwing } from 'ringkex';
import { open, openRequest, openSync, seal, sealRequest } from 'ringkex/hpke';
import { newhope } from 'ringkex/research';
import { describe, expect, test } from 'vitest';
import { chacha } from '../../support/chacha.mjs';
import { rejects, utf8 } from '../lib/hpke.mjs';

const hello = utf8('hello');
const keyOf = (kem) => kem.generateKeyPair().privateKey;
const KEYS = [mlkem1024, xwing, mlkem512, xwing, mlkem768, mlkem512, mlkem512, xwing].map(keyOf);

const sealedRequest = async (...args) => (await sealRequest(...args)).sealed;

describe.for([
  ['open', seal, open],
  ['openSync', seal, async (...args) => openSync(...args)],
  ['openRequest', sealedRequest, async (...args) => (await openRequest(...args)).plaintext],
])('%s', ([, sealWith, openWith]) => {
  test('opens with any of eight keys of mixed KEMs, and with a list of one', async () => {
    for (const key of KEYS) {
      const sealed = await sealWith(key.publicKey, hello);
      expect(await openWith(KEYS, sealed)).toEqual(hello);
      expect(await openWith([key], sealed)).toEqual(hello);
      const others = KEYS.filter((other) => other !== key);
      await rejects(openWith(others, sealed), 'DECRYPTION_FAILED');
    }
    await rejects(openWith(KEYS, hello), 'DECRYPTION_FAILED');
  });

  test('refuses a bad list, even if its first key would do', async () => {
    const [first] = KEYS;
    const sealed = await sealWith(first.publicKey, hello);
    const destroyed = keyOf(mlkem512);
    destroyed.destroy();
    for (const [list, code] of [
      [[], 'INVALID_PARAMETER'],
      [[...KEYS, first], 'LIMIT_EXCEEDED'],
      [Object.assign([first], { length: 2 ** 32 - 1 }), 'LIMIT_EXCEEDED'],
      [Object.assign([first], { length: 2 }), 'INVALID_TYPE'],
      [[first, first.publicKey], 'INVALID_TYPE'],
      [[first, [first]], 'INVALID_TYPE'],
      [new Set([first]), 'INVALID_TYPE'],
      [[first, destroyed], 'DESTROYED'],
      [[first, keyOf(newhope)], 'WRONG_ALGORITHM'],
    ]) {
      await rejects(openWith(list, sealed), code);
    }
  });
});

test("a list's error names no cause that is true of only its last key", async () => {
  const sealed = await seal(KEYS[2].publicKey, hello, { info: hello });
  const list = [KEYS[2], KEYS[0]];
  for (const options of [{}, { aead: chacha }]) {
    await rejects(open(list, sealed, options), 'DECRYPTION_FAILED', /another key, info/);
  }
  await rejects((async () => openSync(list, sealed))(), 'DECRYPTION_FAILED', /another key, info/);
});

test('the response belongs to the key that opened the request', async () => {
  const { sealed, openResponse } = await sealRequest(KEYS.at(-1).publicKey, hello);
  const { sealResponse } = await openRequest(KEYS, sealed);
  expect(await openResponse(await sealResponse(hello))).toEqual(hello);
});

test('with an asynchronous cipher, the keys and the arguments are taken at the call', async () => {
  const keys = [mlkem512, mlkem1024, mlkem512, mlkem512].map(keyOf);
  const [info, aad, pskId, psk] = [3, 4, 5, 32].map((size) => new Uint8Array(size).fill(size));
  const options = { aead: chacha, kdf: 'TurboSHAKE128', info, aad, psk, pskId };
  const sealed = await seal(keys.at(-1).publicKey, hello, options);
  const [opened, refused] = [keys, keys.slice(0, -1)].map((list) => open(list, sealed, options));
  for (const bytes of [sealed, info, aad, psk, pskId]) bytes.fill(0);
  for (const key of keys.splice(0)) key.destroy();
  await rejects(refused, 'DECRYPTION_FAILED');
  expect(await opened).toEqual(hello);
});

test('a fault that is no wrong key stops the search', async () => {
  const sealed = await seal(KEYS[1].publicKey, hello);
  await rejects(open(KEYS, sealed, { aead: 'export-only' }), 'INVALID_PARAMETER');
  const aead = { ...chacha, open: async () => hello };
  await rejects((async () => openSync(KEYS, sealed, { aead }))(), 'INVALID_PARAMETER', /promise/);
});
