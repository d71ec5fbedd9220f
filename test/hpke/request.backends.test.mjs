/** Requests and responses, against the model. */
import * as ringkex from 'ringkex';
import { openRequest, seal, sealRequest } from 'ringkex/hpke';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { CIPHERS, HKDFS, KEM_NAMES, rejects, utf8 } from '../lib/hpke.mjs';
import { kemNamed, pairFor } from '../lib/keys.mjs';
import { exchangeFor, same } from './model.mjs';

const { mlkem512, xwing } = ringkex;
const { publicKey, privateKey } = pairFor(mlkem512);
const [question, answer] = ['question', 'an answer'].map(utf8);
const flipped = (bytes, at) => bytes.with(at, bytes[at] ^ (1 << (at % 8)));

async function expectExchange(pair, body, reply, options = {}) {
  const shared = { label: options.label, kdf: options.kdf, aead: options.aead };
  const { sealed, openResponse } = await sealRequest(pair.publicKey, body, options);
  const model = exchangeFor(pair.privateKey, sealed, options);
  expect(same(sealed, model.request(body))).toBe(true);
  const { plaintext, sealResponse } = await openRequest(pair.privateKey, sealed, shared);
  expect(same(plaintext, body)).toBe(true);
  const response = await sealResponse(reply);
  expect(same(response, model.response(response, reply))).toBe(true);
  const opened = await openResponse(response);
  expect(same(opened, reply)).toBe(true);
  for (const bytes of [sealed, plaintext, response, opened]) {
    expect(bytes.buffer.byteLength).toBe(bytes.length);
  }
}

async function exchange(pair = { publicKey, privateKey }) {
  const client = await sealRequest(pair.publicKey, question);
  return { client, server: await openRequest(pair.privateKey, client.sealed) };
}

describe("the bytes are RFC 9458's", () => {
  test.for(Object.values(KEM_NAMES))('with %s and the defaults', (name) =>
    expectExchange(pairFor(kemNamed(name)), question, answer),
  );

  test.for(HKDFS.flatMap((kdf) => CIPHERS.map((aead) => ({ kdf, aead }))))(
    'with $kdf and $aead',
    (suite) =>
      expectExchange({ publicKey, privateKey }, question, answer, { ...suite, keyId: 255 }),
  );

  test('with any label', async () => {
    for (const label of ['', 'message/bhttp', 'clé 鍵 🔑', 'a\0b', '%41', 'x'.repeat(0xffff)]) {
      await expectExchange({ publicKey, privateKey }, question, answer, { label });
    }
  });

  test.for(CIPHERS)('with %s, from nothing to several pieces', async (aead) => {
    const data = seeded(aead).bytes(140_001);
    for (const size of [0, 1, 20_000, 140_000]) {
      const [body, reply] = [data.subarray(0, size), data.subarray(1, size + 1)];
      await expectExchange({ publicKey, privateKey }, body, reply, { aead });
    }
  });
});

describe('DECRYPTION_FAILED', () => {
  const fails = (promise, message) => rejects(promise, 'DECRYPTION_FAILED', message);

  test('for a request that is altered or cut anywhere, or extended', async () => {
    const { sealed } = await sealRequest(publicKey, question);
    for (let at = 0; at < sealed.length; at++) {
      await fails(openRequest(privateKey, flipped(sealed, at)));
      await fails(openRequest(privateKey, sealed.subarray(0, at)));
    }
    await fails(openRequest(privateKey, Uint8Array.of(...sealed, 0)));
  });

  test.for(['X-Wing', 'MLKEM768-P256'])('for a point that %s refuses', async (name) => {
    const pair = pairFor(kemNamed(name));
    const { sealed } = await sealRequest(pair.publicKey, question);
    await fails(openRequest(pair.privateKey, sealed.fill(0, 7 + 1088)), /the request was altered/);
  });

  test('for another label, suite or key, and for a plain sealed message', async () => {
    const { sealed } = await sealRequest(publicKey, question);
    for (const options of [{ label: 'ringkey' }, { kdf: HKDFS[1] }, { aead: CIPHERS[2] }]) {
      await fails(openRequest(privateKey, sealed, options), /key, label, kdf or aead/);
      const other = await sealRequest(publicKey, question, options);
      await fails(openRequest(privateKey, other.sealed), /key, label, kdf or aead/);
    }
    for (const kem of [mlkem512, xwing]) {
      await fails(openRequest(kem.generateKeyPair().privateKey, sealed), /another key/);
    }
    await fails(openRequest(privateKey, await seal(publicKey, question)));
  });

  test("for a response that is altered, cut or another request's, which uses nothing up", async () => {
    const [{ client, server }, other] = [await exchange(), await exchange()];
    const response = await server.sealResponse(answer);
    for (let at = 0; at < response.length; at++) {
      await fails(client.openResponse(flipped(response, at)), /the response/);
      await fails(client.openResponse(response.subarray(0, at)), /the response/);
    }
    await fails(client.openResponse(Uint8Array.of(...response, 0)));
    await fails(client.openResponse(client.sealed));
    await fails(client.openResponse(await other.server.sealResponse(answer)), /another request/);
    expect(await client.openResponse(response)).toEqual(answer);
  });
});

test('two responses to one replayed request share no key and no nonce', async () => {
  const { sealed } = await sealRequest(publicKey, question);
  const model = exchangeFor(privateKey, sealed);
  const used = [];
  for (let i = 0; i < 20; i++) {
    const response = await (await openRequest(privateKey, sealed)).sealResponse(answer);
    expect(same(response, model.response(response, answer))).toBe(true);
    used.push(...model.keysOf(response).map((bytes) => bytes.toString('hex')));
  }
  expect(new Set(used).size).toBe(40);
});

test('each side has one response, even if calls overlap, and a bad argument is not it', async () => {
  const { client, server } = await exchange();
  const codesOf = (outcomes) => outcomes.map(({ reason }) => reason?.code);
  await rejects(server.sealResponse('text'), 'INVALID_TYPE');
  await rejects(server.sealResponse(answer, { aad: answer }), 'INVALID_TYPE');
  const sealed = await Promise.allSettled([answer, answer].map(server.sealResponse));
  expect(codesOf(sealed)).toEqual([undefined, 'DESTROYED']);
  const response = sealed[0].value;
  await rejects(client.openResponse(), 'INVALID_TYPE');
  await rejects(client.openResponse(response, { aad: answer }), 'INVALID_TYPE');
  const opened = await Promise.allSettled([response, response].map(client.openResponse));
  expect(codesOf(opened)).toEqual([undefined, 'DESTROYED']);
});

test('destroy ends a side, and may be repeated', async () => {
  const { client, server } = await exchange();
  for (const { destroy } of [client, server, client, server]) destroy();
  await rejects(server.sealResponse(answer), 'DESTROYED');
  await rejects(client.openResponse(new Uint8Array(48)), 'DESTROYED');
  expect(server.plaintext).toEqual(question);
});

test("the response needs neither side's copy of the request, nor the private key", async () => {
  const pair = mlkem512.generateKeyPair();
  const { client, server } = await exchange(pair);
  structuredClone(client.sealed.fill(0), { transfer: [client.sealed.buffer] });
  pair.privateKey.destroy();
  expect(await client.openResponse((await server.sealResponse(answer)).buffer)).toEqual(answer);
});

test.for([
  [{ label: utf8('bytes') }, 'INVALID_TYPE', /label/],
  [{ label: null }, 'INVALID_TYPE', /label/],
  [{ label: 'a\ud800' }, 'INVALID_PARAMETER', /surrogate/],
  [{ label: 'x'.repeat(0x10000) }, 'LIMIT_EXCEEDED', /65535/],
  [{ label: 'é'.repeat(0x8000) }, 'LIMIT_EXCEEDED', /65535/],
  [{ kdf: 'SHAKE256' }, 'INVALID_PARAMETER', /kdf/],
  [{ aead: 'export-only' }, 'INVALID_PARAMETER', /aead/],
  [{ aead: { id: 1 } }, 'INVALID_PARAMETER', /aead/],
  ...[-1, 256, 0.5, '1', null].map((keyId) => [{ keyId }, 'INVALID_PARAMETER', /keyId/]),
  ...['info', 'aad', 'psk'].map((name) => [{ [name]: answer }, 'INVALID_PARAMETER', /option/]),
  ['ringkex', 'INVALID_TYPE', /options/],
])('both calls refuse the options of case %#', async ([options, code, message]) => {
  await rejects(sealRequest(publicKey, question, options), code, message);
  await rejects(openRequest(privateKey, question, options), code, message);
});
