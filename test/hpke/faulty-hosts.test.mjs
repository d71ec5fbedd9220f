/** Hosts whose ciphers give wrong results with no error. Their word must never be taken. */
import { createCipheriv, createDecipheriv, webcrypto } from 'node:crypto';
import { mlkem512 } from 'ringkex';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { CIPHERS } from '../lib/hpke.mjs';
import { pairFor } from '../lib/keys.mjs';
import { realmFor } from '../lib/realm.mjs';
import { isSealOf, same } from './model.mjs';

const { privateKey } = pairFor(mlkem512);
const data = seeded('faulty hosts').bytes(300_000);
const AAD = data.subarray(0, 9);
const NONE = new Uint8Array();

/** Either side of each length at which a host's cipher takes over, whole blocks and not. */
const SIZES = [100, 4096, 8193, 16_385, 16_384, 65_536, 70_001, 300_000];

const load = await realmFor(`export * from 'ringkex'; export * from 'ringkex/hpke';
  export const setProcess = (process) => (globalThis.process = process);`);

/**
 * Each fault is a function of a call, `{ name, opening, size }`, and says what goes wrong in it: how
 * many bytes of the tag are compared, whether the associated data is dropped, and so on.
 */
const FAULTS = {
  'accepts any tag': () => ({ tagBytes: 0 }),
  'compares 12 bytes of the tag': () => ({ tagBytes: 12 }),
  'accepts any tag under a 128-bit key': ({ name }) => name === 'aes-128-gcm' && { tagBytes: 0 },
  'accepts any tag under a 256-bit key': ({ name }) => name !== 'aes-128-gcm' && { tagBytes: 0 },
  'accepts any tag on whole blocks': ({ size }) => size % 16 === 0 && { tagBytes: 0 },
  'accepts any tag on a partial block': ({ size }) => size % 16 > 0 && { tagBytes: 0 },
  'accepts any tag from 64 KiB': ({ size }) => size >= 65_536 && { tagBytes: 0 },
  'accepts any tag from 256 KiB': ({ size }) => size >= 262_144 && { tagBytes: 0 },
  'ignores the associated data': () => ({ dropsAad: true }),
  'ignores the associated data when opening': ({ opening }) => ({ dropsAad: opening }),
  'ignores the nonce': () => ({ dropsNonce: true }),
};

/** A cipher in the shape of node:crypto's, with a fault. */
function faultyCipher(fault, opening, name, key, givenNonce, size) {
  const { tagBytes = 16, dropsAad, dropsNonce } = fault({ name, opening, size }) || {};
  const settings = [name, key, dropsNonce ? new Uint8Array(12) : givenNonce, { authTagLength: 16 }];
  // Opening seals the plaintext again to find the right tag, so that it can compare only a part.
  const [sealer, opener] = [createCipheriv(...settings), createDecipheriv(...settings)];
  let tag;
  return {
    setAAD: (aad) => dropsAad || sealer.setAAD(aad),
    update(piece) {
      const text = opening ? opener.update(piece) : piece;
      const sealed = sealer.update(text);
      return opening ? text : sealed;
    },
    setAuthTag: (given) => (tag = given),
    getAuthTag: () => sealer.getAuthTag(),
    final() {
      sealer.final();
      if (opening && !same(sealer.getAuthTag().subarray(0, tagBytes), tag.subarray(0, tagBytes))) {
        throw new Error('the tag is wrong');
      }
    },
  };
}

function faultySubtle(fault) {
  async function run(opening, { iv, additionalData }, key, source) {
    const size = source.length - (opening ? 16 : 0);
    const cipher = faultyCipher(fault, opening, `aes-${8 * key.length}-gcm`, key, iv, size);
    cipher.setAAD(additionalData);
    const text = cipher.update(source.subarray(0, size));
    cipher.setAuthTag(source.subarray(size));
    cipher.final();
    return new Uint8Array(Buffer.concat([text, opening ? NONE : cipher.getAuthTag()])).buffer;
  }
  return {
    importKey: async (format, key) => key.slice(),
    encrypt: (...args) => run(false, ...args),
    decrypt: (...args) => run(true, ...args),
  };
}

/** A stream learns its length only at its end, so only there can a fault depend on it. */
function faultyNodeCrypto(fault) {
  const create = (opening) => (name, key, nonce) => {
    const start = (size) => faultyCipher(fault, opening, name, key, nonce, size);
    const cipher = start(NaN);
    let [aad, pieces, tag] = [NONE, []];
    return {
      ...cipher,
      setAAD: (given) => cipher.setAAD((aad = given)),
      update: (piece) => pieces.push(piece) && cipher.update(piece),
      setAuthTag: (given) => (tag = given),
      final() {
        if (!opening) return cipher.final();
        const whole = Buffer.concat(pieces);
        const again = start(whole.length);
        again.setAAD(aad);
        again.update(whole);
        again.setAuthTag(tag);
        again.final();
      },
    };
  };
  return { createCipheriv: create(false), createDecipheriv: create(true) };
}

function hostWith({ subtle, nodeCrypto }) {
  const crypto = { subtle, getRandomValues: (bytes) => webcrypto.getRandomValues(bytes) };
  const { api } = load(crypto);
  if (nodeCrypto) api.setProcess({ getBuiltinModule: () => nodeCrypto });
  return { api, crypto };
}

const HOSTS = {
  WebCrypto: (fault) => hostWith({ subtle: faultySubtle(fault) }),
  'node:crypto': (fault) => hostWith({ nodeCrypto: faultyNodeCrypto(fault) }),
};

const outcomeOf = (opening) =>
  opening.then(
    () => 'opened',
    ({ code }) => code,
  );
const flipped = (bytes, at) => bytes.with(at, bytes.at(at) ^ 1);

/** Forgeries come first, and overlap, so that none can rely on what a true message has shown. */
async function expectOnlyTrueMessagesOpen(api, aead, size) {
  const key = api.mlkem512.importPrivateKey(privateKey.toBytes());
  const otherKey = api.mlkem512.generateKeyPair().privateKey;
  const text = data.subarray(0, size);
  const options = { aead, aad: AAD };
  const sealed = api.sealSync(key.publicKey, text, options);
  const attempts = [
    ...[-17, -16, -1].map((at) => api.open(key, flipped(sealed, at), options)),
    api.open(otherKey, sealed, options),
    api.open(key, sealed, { aead, aad: flipped(AAD, 0) }),
    api.open(key, api.sealSync(key.publicKey, text, { aead }), options),
  ].map(outcomeOf);

  const sender = await api.createSender(key.publicKey, { aead });
  const messages = [await sender.seal(text, AAD), await sender.seal(text, AAD)];
  const [recipient, stranger] = await Promise.all(
    [key, otherKey].map((each) => api.createRecipient(each, sender.enc, { aead })),
  );
  attempts.push(
    ...[
      recipient.open(flipped(messages[0], -1), AAD),
      recipient.open(messages[0]),
      recipient.open(messages[1], AAD),
      stranger.open(messages[0], AAD),
    ].map(outcomeOf),
  );
  const label = `${size} bytes of ${aead}`;
  expect(await Promise.all(attempts), label).toEqual(attempts.map(() => 'DECRYPTION_FAILED'));

  for (const each of messages)
    expect(same(await recipient.open(each, AAD), text), label).toBe(true);
  expect(same(await api.open(key, sealed, options), text), label).toBe(true);
  const byHost = await api.seal(key.publicKey, text, options);
  expect(isSealOf(privateKey, byHost, text, options), label).toBe(true);
}

describe.for(Object.keys(HOSTS))('a %s', (name) => {
  test.for(Object.keys(FAULTS))('that %s opens only true messages', async (fault) => {
    const { api } = HOSTS[name](FAULTS[fault]);
    for (const aead of CIPHERS) {
      const sizes = aead === 'AES-256-GCM' || fault === 'accepts any tag' ? SIZES : [16_384];
      for (const size of sizes) await expectOnlyTrueMessagesOpen(api, aead, size);
    }
  });

  test('that accepts any tag opens no forged request or response', async () => {
    const { api } = HOSTS[name](FAULTS['accepts any tag']);
    const keys = [0, 1].map(() => api.mlkem512.generateKeyPair().privateKey);
    const text = data.subarray(0, 16_384);
    const { sealed, openResponse } = await api.sealRequest(keys[1].publicKey, text);
    expect(await outcomeOf(api.openRequest(keys, flipped(sealed, -1)))).toBe('DECRYPTION_FAILED');
    const { plaintext, sealResponse } = await api.openRequest(keys, sealed);
    const response = await sealResponse(plaintext);
    expect(await outcomeOf(openResponse(flipped(response, -1)))).toBe('DECRYPTION_FAILED');
    expect(same(await openResponse(response), text)).toBe(true);
  });

  test('with no fault is still used after its self-test', async () => {
    const sizes = [];
    const { api } = HOSTS[name](({ size }) => void sizes.push(size));
    await expectOnlyTrueMessagesOpen(api, 'AES-256-GCM', 70_001);
    sizes.length = 0;
    await expectOnlyTrueMessagesOpen(api, 'AES-256-GCM', 70_002);
    expect(sizes).toContain(70_002);
  });
});

test.for([
  ['crypto.subtle', (crypto, faulty) => (crypto.subtle = faulty)],
  ['its decrypt', (crypto, faulty) => (crypto.subtle.decrypt = faulty.decrypt)],
])('replacing %s after the self-test opens no forgery', async ([, replace]) => {
  const { api, crypto } = HOSTS.WebCrypto(() => false);
  await expectOnlyTrueMessagesOpen(api, 'AES-256-GCM', 20_000);
  replace(crypto, faultySubtle(FAULTS['accepts any tag']));
  await expectOnlyTrueMessagesOpen(api, 'AES-256-GCM', 20_000);
});

test('WebCrypto takes over from a node:crypto that has no such cipher', async () => {
  const sizes = [];
  const subtle = faultySubtle(({ size }) => void sizes.push(size));
  const { api } = hostWith({ subtle, nodeCrypto: {} });
  await expectOnlyTrueMessagesOpen(api, 'AES-256-GCM', 20_000);
  expect(sizes).toContain(20_000);
});
