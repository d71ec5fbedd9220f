import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import { RingkexError, mlkem512, mlkem768 } from 'ringkex';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { seeded, thrown, toHex } from '../../support/data.mjs';
import { SETS } from './sets.mjs';

function expectError(action, code, message = /./) {
  const error = thrown(action);
  expect(error).toBeInstanceOf(RingkexError);
  expect(error.code).toBe(code);
  expect(error.message).toMatch(message);
}

describe.for(SETS)('$name', ({ name, k, kem, noble }) => {
  const seed = seeded(`${name} api`).bytes(64);
  function exchange() {
    const pair = generateKeyPairWith(kem, seed);
    return { ...pair, pair, bytes: pair.publicKey.toBytes(), ...kem.encapsulate(pair.publicKey) };
  }

  test('fresh randomness for every key and encapsulation', () => {
    const [a, b] = [kem.generateKeyPair(), kem.generateKeyPair()];
    expect(a.privateKey.toBytes()).not.toEqual(b.privateKey.toBytes());
    const [first, second] = [kem.encapsulate(a.publicKey), kem.encapsulate(a.publicKey)];
    expect(first.sharedSecret).not.toEqual(second.sharedSecret);
    expect(kem.decapsulate(a.privateKey, first.ciphertext)).toEqual(first.sharedSecret);
  });

  test('results have their stated sizes and own their buffers', () => {
    const { privateKey, publicKey, bytes, ciphertext, sharedSecret } = exchange();
    const results = {
      publicKey: bytes,
      privateKey: privateKey.toBytes(),
      ciphertext,
      sharedSecret,
    };
    for (const [role, result] of Object.entries(results)) {
      expect([result.length, result.buffer.byteLength]).toEqual([kem.sizes[role], kem.sizes[role]]);
      result.fill(0);
    }
    expect(privateKey.toBytes()).toEqual(seed);
    expect(publicKey.toBytes()).toEqual(noble.keygen(seed).publicKey);
  });

  test('every kind of bytes is accepted, and left unchanged', () => {
    const { privateKey, ciphertext, sharedSecret } = exchange();
    const odd = Buffer.concat([Buffer.alloc(3), ciphertext, Buffer.alloc(2)]).subarray(3, -2);
    const foreign = runInNewContext('new Uint8Array(bytes)', { bytes: ciphertext });
    const view = new DataView(odd.buffer, odd.byteOffset, odd.length);
    for (const form of [odd, view, ciphertext.buffer, foreign, foreign.buffer]) {
      expect(kem.decapsulate(privateKey, form)).toEqual(sharedSecret);
    }
    expect(toHex(odd)).toBe(toHex(ciphertext));
  });

  test('wrong types', () => {
    const { privateKey, bytes, ciphertext } = exchange();
    for (const bad of [undefined, null, 7, toHex(bytes), [...bytes], {}, new Uint16Array(4)]) {
      expectError(() => kem.importPublicKey(bad), 'INVALID_TYPE');
      expectError(() => kem.importPrivateKey(bad), 'INVALID_TYPE');
      expectError(() => kem.encapsulate(bad), 'INVALID_TYPE');
      expectError(() => kem.decapsulate(bad, ciphertext), 'INVALID_TYPE');
      expectError(() => kem.decapsulate(privateKey, bad), 'INVALID_TYPE');
      expectError(() => generateKeyPairWith(bad, seed), 'INVALID_TYPE');
    }
  });

  test('wrong lengths', () => {
    const { privateKey, publicKey } = exchange();
    const takers = [
      [kem.sizes.publicKey, kem.importPublicKey],
      [kem.sizes.publicKey, kem.encapsulate],
      [64, kem.importPrivateKey],
      [768 * k + 96, kem.importPrivateKey],
      [kem.sizes.ciphertext, (bytes) => kem.decapsulate(privateKey, bytes)],
      [64, (bytes) => generateKeyPairWith(kem, bytes)],
      [32, (bytes) => encapsulateWith(kem, publicKey, bytes)],
    ];
    for (const [size, take] of takers) {
      for (const wrong of [0, size - 1, size + 1]) {
        expectError(
          () => take(new Uint8Array(wrong)),
          'INVALID_LENGTH',
          new RegExp(`${size}.*got ${wrong}`),
        );
      }
    }
  });

  test('swapped arguments say what they were', () => {
    const { pair, privateKey, publicKey, ciphertext, sharedSecret } = exchange();
    expectError(() => kem.decapsulate(ciphertext, privateKey), 'INVALID_TYPE', /order/);
    expectError(() => kem.decapsulate(publicKey, ciphertext), 'INVALID_TYPE', /got a public key/);
    expectError(() => kem.decapsulate(pair, ciphertext), 'INVALID_TYPE', /key pair/);
    expectError(() => kem.encapsulate(privateKey), 'INVALID_TYPE', /got a private key/);
    expectError(() => kem.decapsulate(privateKey, sharedSecret), 'INVALID_LENGTH', /shared secret/);
    expect(kem.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
  });

  test('a coefficient of q is refused wherever it is in a public key, and q - 1 is not', () => {
    const { bytes } = exchange();
    for (let index = 0; index < 256 * k; index++) {
      const withValue = (value) => {
        const key = Buffer.from(bytes);
        const [at, shift] = [(12 * index) >> 3, 4 * (index % 2)];
        key.writeUInt16LE((key.readUInt16LE(at) & ~(0xfff << shift)) | (value << shift), at);
        return key;
      };
      expect(thrown(() => kem.importPublicKey(withValue(3329))).code).toBe('INVALID_KEY');
      if (index % 37) continue;
      expectError(() => kem.encapsulate(withValue(4095)), 'INVALID_KEY', /3329/);
      expect(toHex(kem.importPublicKey(withValue(3328)).toBytes())).toBe(toHex(withValue(3328)));
    }
  });

  test('an expanded key is checked', () => {
    const { secretKey } = noble.keygen(seed);
    const flipped = (at) => secretKey.map((byte, i) => (i === at ? byte ^ 1 : byte));
    expect(kem.importPrivateKey(secretKey).toBytes()).toEqual(secretKey);
    expectError(() => kem.importPrivateKey(flipped(768 * k + 63)), 'INVALID_KEY', /hash/);
    expectError(() => kem.importPrivateKey(flipped(768 * k + 1)), 'INVALID_KEY', /hash/);
    expectError(() => kem.importPrivateKey(flipped(3)), 'INVALID_KEY', /does not belong/);
  });

  test("another algorithm's key", () => {
    const other = (kem === mlkem768 ? mlkem512 : mlkem768).generateKeyPair();
    expectError(
      () => kem.encapsulate(other.publicKey),
      'WRONG_ALGORITHM',
      other.publicKey.kem.name,
    );
    expectError(() => kem.decapsulate(other.privateKey, exchange().ciphertext), 'WRONG_ALGORITHM');
    expectError(() => kem.encapsulate(other.publicKey.toBytes()), 'INVALID_LENGTH');
  });

  test.for(['destroy', Symbol.dispose])('a key after %s', (method) => {
    const { privateKey, bytes, ciphertext } = exchange();
    privateKey[method]();
    privateKey[method]();
    expectError(() => kem.decapsulate(privateKey, ciphertext), 'DESTROYED');
    expectError(() => privateKey.toBytes(), 'DESTROYED');
    expect(privateKey.publicKey.toBytes()).toEqual(bytes);
  });

  test('printing a private key shows the same as printing any other', () => {
    const show = ({ privateKey }) => [
      inspect(privateKey, { showHidden: true, depth: 9, getters: true }),
      JSON.stringify(privateKey),
      String(privateKey),
    ];
    expect(show(exchange())).toEqual(show(kem.generateKeyPair()));
    expect(show(exchange())[0]).toContain(name);
  });
});
