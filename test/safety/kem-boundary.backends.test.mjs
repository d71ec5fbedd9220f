import { RingkexError, backend } from 'ringkex';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { seeded, thrown, toHex } from '../../support/data.mjs';
import { IMITATIONS, SHORT, UNUSUAL, detach } from '../../support/boundary/buffers.mjs';
import { allKems } from '../../support/workload/kems.mjs';

function codeOf(action) {
  const error = thrown(action);
  expect(error).toBeInstanceOf(RingkexError);
  return error.code;
}

// The JavaScript backend shares its bindings with WASM, and is slow.
const kems = allKems().filter(({ name }) => backend() !== 'js' || name === 'ML-KEM-512');

const COIN_BYTES = { 'X-Wing': 64, 'MLKEM768-P256': 160, 'MLKEM1024-P384': 80 };

describe.for(kems)('$name', (kem) => {
  const random = seeded(kem.name);
  const seed = random.bytes(kem.sizes.privateKey || 64);
  const coins = random.bytes(COIN_BYTES[kem.name] ?? 32);
  const keys = () => generateKeyPairWith(kem, seed);

  /** Every argument that takes bytes: a valid value, and a use of it that gives bytes. */
  function uses() {
    const publicKey = keys().publicKey.toBytes();
    const { ciphertext } = encapsulateWith(kem, publicKey, coins);
    const importing = [seed, (bytes) => kem.importPrivateKey(bytes).publicKey.toBytes()];
    return [
      [seed, (bytes) => generateKeyPairWith(kem, bytes).publicKey.toBytes()],
      [publicKey, (bytes) => kem.importPublicKey(bytes).toBytes()],
      [publicKey, (bytes) => encapsulateWith(kem, bytes, coins).sharedSecret],
      [coins, (bytes) => encapsulateWith(kem, publicKey, bytes).sharedSecret],
      [ciphertext, (bytes) => kem.decapsulate(keys().privateKey, bytes)],
      ...(kem.sizes.privateKey ? [importing] : []),
    ];
  }

  test('reads unusual buffers by what they hold', () => {
    for (const [bytes, use] of uses()) {
      const expected = toHex(use(bytes));
      for (const [how, make] of Object.entries(UNUSUAL)) {
        expect(toHex(use(make(bytes))), how).toBe(expected);
      }
    }
  });

  test('refuses short buffers and imitations', () => {
    for (const [bytes, use] of uses()) {
      const refusal = (value) => codeOf(() => use(value));
      for (const [how, make] of Object.entries(SHORT)) {
        const lost = /^detached|^past the end/.test(how);
        expect(refusal(make(bytes)), how).toBe(lost ? 'INVALID_TYPE' : 'INVALID_LENGTH');
      }
      const view = new DataView(bytes.slice().buffer);
      const { buffer } = view;
      detach(view);
      expect([refusal(view), refusal(buffer)]).toEqual(['INVALID_TYPE', 'INVALID_TYPE']);
      for (const [how, make] of Object.entries(IMITATIONS)) {
        expect(refusal(make(bytes)), how).toBe('INVALID_TYPE');
      }
    }
  });

  test('refuses forged key objects', () => {
    const { publicKey, privateKey } = keys();
    const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
    const forgeries = (key) => [
      { ...key },
      Object.create(key),
      Object.assign(Object.create(Object.getPrototypeOf(key)), key),
      new Proxy(key, {}),
    ];
    for (const forged of forgeries(publicKey)) {
      expect(codeOf(() => kem.encapsulate(forged))).toBe('INVALID_TYPE');
      expect(codeOf(() => publicKey.toBytes.call(forged))).toBe('INVALID_TYPE');
    }
    for (const forged of forgeries(privateKey)) {
      expect(codeOf(() => kem.decapsulate(forged, ciphertext))).toBe('INVALID_TYPE');
      expect(codeOf(() => privateKey.destroy.call(forged))).toBe('INVALID_TYPE');
    }
    expect(codeOf(() => new privateKey.constructor({}, publicKey, {}))).toBe('INVALID_TYPE');
    expect(kem.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
  });

  test('shares no memory with what it takes or gives', () => {
    const given = seed.slice();
    const { publicKey, privateKey } = generateKeyPairWith(kem, given);
    const bytes = publicKey.toBytes();
    const imported = kem.importPublicKey(bytes);
    const exported = kem.sizes.privateKey ? [privateKey.toBytes()] : [];
    for (const array of [given, bytes, ...exported]) detach(array.fill(0));
    const { ciphertext, sharedSecret } = kem.encapsulate(imported);
    expect(kem.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
  });
});
