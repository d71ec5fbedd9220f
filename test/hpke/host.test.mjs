/** Long messages in WASM: the host's cipher, working, failing or absent, and the module's memory. */
import nodeCrypto, { webcrypto } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { mlkem512 } from 'ringkex';
import * as inNode from 'ringkex/hpke';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { CIPHERS } from '../lib/hpke.mjs';
import { pairFor } from '../lib/keys.mjs';
import { realmFor } from '../lib/realm.mjs';
import { exchangeFor, isSealOf, modelFor, same } from './model.mjs';

process.env.RINGKEX_BACKEND = 'wasm';
afterEach(() => vi.restoreAllMocks());

const { publicKey, privateKey } = pairFor(mlkem512);
const long = seeded('long').bytes(100_000);
const short = long.subarray(0, 100);

const loadPage = await realmFor("export * from 'ringkex'; export * from 'ringkex/hpke';");

/** The browser build, whose every call of WebCrypto is `run(name, args)`, if that is given. */
function page(run) {
  const calls = [];
  const method =
    (_, name) =>
    (...args) => {
      calls.push(name);
      return run(name, args);
    };
  const subtle = run && new Proxy({}, { get: method });
  const loaded = loadPage({ subtle, getRandomValues: (bytes) => webcrypto.getRandomValues(bytes) });
  const key = loaded.api.mlkem512.importPrivateKey(privateKey.toBytes());
  return { ...loaded, calls, key };
}

const real = (name, args) => webcrypto.subtle[name](...args);

/** Seals and opens a long message, reusing every array as soon as each call returns. */
async function expectRoundTrip(api, key, aead) {
  async function thenClobber(call, withKey, bytes) {
    const [copy, aad] = [Uint8Array.from(bytes), short.slice()];
    const pending = call(withKey, copy, { aead, aad });
    for (const array of [copy, aad]) array.fill(0);
    return pending;
  }
  const sealed = await thenClobber(api.seal, key.publicKey, long);
  expect(isSealOf(privateKey, sealed, long, { aead, aad: short })).toBe(true);
  expect(same(await thenClobber(api.open, key, sealed), long)).toBe(true);
  sealed[2000] ^= 1;
  await expect(thenClobber(api.open, key, sealed)).rejects.toMatchObject({
    code: 'DECRYPTION_FAILED',
  });
}

describe('in a page', () => {
  test('WebCrypto gets long AES-GCM messages of the asynchronous calls, and nothing else', async () => {
    const { api, key, calls } = page(real);
    await api.open(key, await api.seal(key.publicKey, short));
    api.openSync(key, api.sealSync(key.publicKey, long));
    await expectRoundTrip(api, key, 'ChaCha20-Poly1305');
    expect(calls).toEqual([]);
    // The first long message also runs the self-test.
    await api.open(key, await api.seal(key.publicKey, long));
    calls.length = 0;
    await api.open(key, await api.seal(key.publicKey, long));
    expect(calls).toEqual(['importKey', 'encrypt', 'importKey', 'decrypt']);
  });

  test.for(
    Object.entries({
      works: real,
      'is missing': undefined,
      'reads its arguments late': (name, args) => setImmediate().then(() => real(name, args)),
      throws: () => {
        throw new Error('not implemented');
      },
      'has no AES-GCM': async (name, args) =>
        name === 'importKey' ? real(name, args) : Promise.reject(new Error('no')),
      'returns nothing': async () => undefined,
    }),
  )('long messages are right if WebCrypto %s', async ([, run]) => {
    const { api, key } = page(run);
    for (const aead of ['AES-128-GCM', 'AES-256-GCM']) await expectRoundTrip(api, key, aead);
  });

  test.for([
    ['works', real],
    ['fails', () => setImmediate().then(() => Promise.reject(new Error('no')))],
  ])('short messages keep their turn behind long ones if WebCrypto %s', async ([, run]) => {
    const { api, key } = page(run);
    const sender = await api.createSender(key.publicKey);
    const recipient = await api.createRecipient(key, sender.enc);
    const model = modelFor(privateKey, sender.enc);
    const messages = [short, long, short, long, long, short, short];
    const wire = [];
    const send = (message) => sender.seal(message).then((sealed) => wire.push(sealed));
    // The last is sent from the reaction to one that others still wait behind.
    await Promise.all(
      messages.slice(0, -1).map((message, i) => send(message).then(() => i === 4 && send(short))),
    );
    expect(wire.map((sealed, i) => same(sealed, model.seal(messages[i], undefined, i)))).toEqual(
      messages.map(() => true),
    );

    const attempts = [wire[0], wire[3], ...wire.slice(1)].map((bytes) => bytes.slice());
    const lengths = [];
    const pending = attempts.map((bytes) =>
      recipient.open(bytes).then(
        ({ length }) => lengths.push(length),
        ({ code }) => lengths.push(code),
      ),
    );
    for (const bytes of attempts) bytes.fill(0);
    recipient.destroy();
    await Promise.all(pending);
    expect(lengths).toEqual(
      messages.map(({ length }) => length).toSpliced(1, 0, 'DECRYPTION_FAILED'),
    );
  });

  test('requests that overlap in WebCrypto keep their own keys, labels and bytes', async () => {
    const { api, key, calls } = page((name, args) => setImmediate().then(() => real(name, args)));
    const others = [0, 1].map(() => api.mlkem512.generateKeyPair().privateKey);
    const all = [{ keyId: 1 }, { keyId: 2 }, { label: 'another' }];
    const clients = await Promise.all(
      all.map((options) => api.sealRequest(key.publicKey, long, options)),
    );
    const copies = clients.map(({ sealed }) => sealed.slice());
    const opening = copies.map((sealed, i) =>
      api.openRequest([...others, key], sealed, { label: all[i].label }),
    );
    for (const bytes of copies) bytes.fill(0);
    key.destroy();
    const servers = await Promise.all(opening);
    const responses = await Promise.all(servers.map((server) => server.sealResponse(long)));
    for (const [i, { sealed, openResponse }] of clients.entries()) {
      const [model, response] = [exchangeFor(privateKey, sealed, all[i]), responses[i]];
      expect(same(sealed, model.request(long))).toBe(true);
      expect(same(servers[i].plaintext, long)).toBe(true);
      expect(same(response, model.response(response, long))).toBe(true);
      calls.length = 0;
      const outcomes = await Promise.allSettled(
        [responses.at(i - 1), response, response].map(openResponse),
      );
      expect(calls.filter((name) => name === 'decrypt').length).toBeGreaterThanOrEqual(3);
      const results = outcomes.map(({ value, reason }) => reason?.code ?? same(value, long));
      expect(results.sort()).toEqual(['DECRYPTION_FAILED', 'DESTROYED', true]);
    }
  });

  test("no input makes a module's memory grow with it", async () => {
    const { api, key, engine } = page();
    const huge = new Uint8Array(2 ** 21);
    const inputs = { info: huge, psk: huge, pskId: huge };
    const options = { ...inputs, aad: huge };
    expect(
      same(api.openSync(key, await api.seal(key.publicKey, huge, options), options), huge),
    ).toBe(true);
    for (const kdf of ['HKDF-SHA256', 'SHAKE256']) {
      await (await api.createSender(key.publicKey, { kdf })).export(huge, 32);
    }
    api.deriveKeyPair(api.mlkem512, huge);
    const client = await api.sealRequest(key.publicKey, huge);
    await client.openResponse(await (await api.openRequest(key, client.sealed)).sealResponse(huge));
    expect(engine.memories).toHaveLength(2);
    for (const { buffer } of engine.memories) expect(buffer.byteLength).toBeLessThan(2 ** 19);
  });
});

describe.for(CIPHERS)('in Node, with %s', (aead) => {
  test('node:crypto gets long messages of the asynchronous calls, and nothing else', async () => {
    await expectRoundTrip(inNode, privateKey, aead);
    const spies = [nodeCrypto.Cipheriv, nodeCrypto.Decipheriv].map(({ prototype }) =>
      vi.spyOn(prototype, 'final'),
    );
    const counts = () => spies.map(({ mock }) => mock.calls.length);
    const options = { aead, aad: short };
    await inNode.open(privateKey, await inNode.seal(publicKey, short, options), options);
    inNode.openSync(privateKey, inNode.sealSync(publicKey, long, options), options);
    expect(counts()).toEqual([0, 0]);
    await inNode.open(privateKey, await inNode.seal(publicKey, long, options), options);
    expect(counts()).toEqual([1, 1]);
  });
});

test('a page whose global Promise has been replaced, as by zone.js, still seals the real message', async () => {
  const replaced = await realmFor(`export * from 'ringkex'; export * from 'ringkex/hpke';
    globalThis.Promise = class extends Promise {};`);
  const { api } = replaced(webcrypto);
  const key = api.mlkem512.importPrivateKey(privateKey.toBytes());
  await expectRoundTrip(api, key, 'AES-256-GCM');

  const sender = await api.createSender(key.publicKey);
  const recipient = await api.createRecipient(key, sender.enc);
  const sealed = await Promise.all([long, long].map((message) => sender.seal(message)));
  await expect(recipient.open(sealed[1])).rejects.toMatchObject({ code: 'DECRYPTION_FAILED' });
  for (const message of sealed) expect(same(await recipient.open(message), long)).toBe(true);
});

test("Node's cipher reads a ciphertext twice, so it never gets memory that a thread could change", async () => {
  const sealed = await inNode.seal(publicKey, long);
  const shared = new Uint8Array(new SharedArrayBuffer(sealed.length));
  shared.set(sealed);
  const update = vi.spyOn(nodeCrypto.Decipheriv.prototype, 'update');
  expect(same(await inNode.open(privateKey, shared), long)).toBe(true);
  expect(update).toHaveBeenCalled();
  expect(update.mock.calls.some(([piece]) => piece.buffer === shared.buffer)).toBe(false);
});
