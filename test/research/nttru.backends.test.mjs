import { backend } from 'ringkex';
import { nttru } from 'ringkex/research';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { fromHex, seeded, thrown, toHex } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';
import { vectors } from '../../support/needs.mjs';
import * as model from './nttru-model.mjs';

const hexOf = ({ ciphertext, sharedSecret }) => [toHex(ciphertext), toHex(sharedSecret)];

describe("the authors' vectors", () => {
  test('exchanges', (context) => {
    const { cases } = vectors(context, 'nttru/kat.json');
    expect(cases).toHaveLength(16);
    for (const c of cases) {
      const { publicKey, privateKey } = generateKeyPairWith(nttru, fromHex(c.keygen_seed));
      expect(toHex(publicKey.toBytes())).toBe(c.public_key);
      const sent = encapsulateWith(nttru, publicKey, fromHex(c.encaps_seed));
      expect(hexOf(sent)).toEqual([c.ciphertext, c.shared_key]);
      expect(toHex(nttru.decapsulate(privateKey, sent.ciphertext))).toBe(c.shared_key);

      const [key, state] = [new Uint8Array(1248), new Uint8Array(1280)];
      core('research').nttruGenerate(key, state, fromHex(c.keygen_seed));
      expect(toHex(state.subarray(32)) + toHex(key)).toBe(c.secret_key);
    }
  });

  test('public keys with unreduced fields', (context) => {
    const { encaps } = vectors(context, 'nttru/edge.json');
    expect(encaps).toHaveLength(3);
    for (const c of encaps) {
      const sent = encapsulateWith(nttru, fromHex(c.public_key), fromHex(c.encaps_seed));
      expect(hexOf(sent), c.note).toEqual([c.ciphertext, c.shared_key]);
    }
  });

  test('altered and foreign ciphertexts', (context) => {
    const { cases } = vectors(context, 'nttru/kat.json');
    const { decaps } = vectors(context, 'nttru/edge.json');
    expect(decaps).toHaveLength(15);
    for (const c of decaps) {
      const key = nttru.importPrivateKey(fromHex(cases[c.key_id].keygen_seed));
      const decapsulate = () => nttru.decapsulate(key, fromHex(c.ciphertext));
      if (c.accept) expect(toHex(decapsulate()), c.note).toBe(c.reference_key_buffer);
      else expect(thrown(decapsulate).code, c.note).toBe('INVALID_CIPHERTEXT');
    }
  });
});

test('keys and ciphertexts agree with the model, for unreduced public keys too', () => {
  const random = seeded('nttru model');
  for (let round = 0; round < 4; round++) {
    const [keySeed, seed] = [random.bytes(32), random.bytes(32)];
    const honest = generateKeyPairWith(nttru, keySeed).publicKey.toBytes();
    const [f, g] = model.secrets(model.stream(keySeed, 768)).map(model.ntt);
    expect(model.multiply(model.unpack(honest), f)).toEqual(g.map((x) => (4088 * x) % model.Q));
    for (const key of [honest, random.bytes(1248), honest.map(() => 0xff)]) {
      expect(encapsulateWith(nttru, key, seed)).toEqual(model.encapsulate(key, seed));
    }
  }
});

test('a change to any byte of a ciphertext is rejected, and the key still works', () => {
  const random = seeded('nttru alterations');
  const { publicKey, privateKey } = generateKeyPairWith(nttru, random.bytes(32));
  const { ciphertext, sharedSecret } = encapsulateWith(nttru, publicKey, random.bytes(32));
  const messages = new Set();
  for (let at = 0; at < ciphertext.length; at += backend() === 'js' ? 13 : 1) {
    const altered = ciphertext.slice();
    altered[at] ^= 1 << random.below(8);
    const error = thrown(() => nttru.decapsulate(privateKey, altered));
    expect(error.code).toBe('INVALID_CIPHERTEXT');
    messages.add(error.message);
  }
  expect(messages.size).toBe(1);
  expect(nttru.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
});

test('the core writes nothing for a rejected ciphertext', () => {
  const operations = core('research');
  const random = seeded('nttru rejection');
  const [key, state] = [new Uint8Array(1248), new Uint8Array(1280)];
  operations.nttruGenerate(key, state, random.bytes(32));
  const secret = new Uint8Array(32).fill(0xa5);
  expect(operations.nttruDecapsulate(secret, key, state, random.bytes(1248))).toBe(1);
  expect(secret).toEqual(new Uint8Array(32).fill(0xa5));
});

test('a private key is its seed', () => {
  const { publicKey, privateKey } = nttru.generateKeyPair();
  const seed = privateKey.toBytes();
  expect(seed).toHaveLength(32);
  privateKey.destroy();
  const { ciphertext, sharedSecret } = nttru.encapsulate(publicKey);
  expect(thrown(() => nttru.decapsulate(privateKey, ciphertext)).code).toBe('DESTROYED');
  const restored = nttru.importPrivateKey(seed);
  expect(restored.publicKey.toBytes()).toEqual(publicKey.toBytes());
  expect(nttru.decapsulate(restored, ciphertext)).toEqual(sharedSecret);
});
