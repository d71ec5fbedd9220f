import { ml_kem768_x25519 as noble } from '@noble/post-quantum/hybrid.js';
import { RingkexError, backend, mlkem768, xwing } from 'ringkex';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { seeded, thrown, toHex } from '../../support/data.mjs';
import { BASE_POINT, LOW_ORDER_POINTS, P, toBytes, x25519 } from '../x25519/oracle.mjs';

const withPoint = (bytes, point) => Uint8Array.of(...bytes.subarray(0, -32), ...point);

function expectError(action, code, message) {
  const error = thrown(action);
  expect(error).toBeInstanceOf(RingkexError);
  expect(error.code).toBe(code);
  expect(error.message).toMatch(message);
}

function exchange(label) {
  const random = seeded(label);
  const seed = random.bytes(32);
  const keys = generateKeyPairWith(xwing, seed);
  const randomness = random.bytes(64);
  return { seed, randomness, ...keys, ...encapsulateWith(xwing, keys.publicKey, randomness) };
}

describe('with noble', () => {
  test('seeded keys, ciphertexts and secrets are the same bytes', () => {
    for (let i = 0; i < (backend() === 'js' ? 10 : 40); i++) {
      const { seed, randomness, publicKey, privateKey, ciphertext, sharedSecret } = exchange(
        `same ${i}`,
      );
      const theirKey = noble.keygen(seed).publicKey;
      const theirs = noble.encapsulate(theirKey, randomness);
      expect([publicKey.toBytes(), ciphertext, sharedSecret].map(toHex)).toEqual(
        [theirKey, theirs.cipherText, theirs.sharedSecret].map(toHex),
      );
      expect(xwing.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
    }
  });

  test('fresh exchanges agree in both directions', () => {
    const ours = xwing.generateKeyPair();
    const received = noble.encapsulate(ours.publicKey.toBytes());
    expect(xwing.decapsulate(ours.privateKey, received.cipherText)).toEqual(received.sharedSecret);
    expect(noble.decapsulate(received.cipherText, ours.privateKey.toBytes())).toEqual(
      received.sharedSecret,
    );

    const theirs = noble.keygen();
    for (const key of [theirs.publicKey, xwing.importPublicKey(theirs.publicKey)]) {
      const sent = xwing.encapsulate(key);
      expect(noble.decapsulate(sent.ciphertext, theirs.secretKey)).toEqual(sent.sharedSecret);
    }
  });

  test('an altered ciphertext gives the same unrelated secret', () => {
    const { seed, privateKey, ciphertext, sharedSecret } = exchange('altered');
    // The last is bit 255 of the point, which X25519 ignores and the combiner hashes.
    for (const bit of [0, 8 * 959, 8 * 960, 8 * 1088 - 1, 8 * 1088, 8 * 1104, 8 * 1120 - 1]) {
      const altered = ciphertext.slice();
      altered[bit >> 3] ^= 1 << (bit & 7);
      const secret = xwing.decapsulate(privateKey, altered);
      expect(secret).toEqual(noble.decapsulate(altered, seed));
      expect(secret).not.toEqual(sharedSecret);
    }
  });
});

test('each call draws fresh randomness for both halves', () => {
  const keys = [0, 1].map(() => xwing.generateKeyPair().publicKey.toBytes());
  const ciphertexts = [0, 1].map(() => xwing.encapsulate(keys[0]).ciphertext);
  for (const [first, second] of [keys, ciphertexts]) {
    expect(first.subarray(0, 32)).not.toEqual(second.subarray(0, 32));
    expect(first.subarray(-32)).not.toEqual(second.subarray(-32));
  }
});

test('an unreduced point is accepted, and kept as it was sent', () => {
  const bytes = withPoint(exchange('unreduced').publicKey.toBytes(), toBytes(2n ** 255n + P + 9n));
  const key = xwing.importPublicKey(bytes);
  const randomness = seeded('unreduced').bytes(64);
  expect(key.toBytes()).toEqual(bytes);
  expect(encapsulateWith(xwing, key, randomness).sharedSecret).toEqual(
    noble.encapsulate(bytes, randomness).sharedSecret,
  );
});

test('every low-order point is refused, and the keys still work', () => {
  const { publicKey, privateKey, ciphertext, sharedSecret } = exchange('low order');
  for (const point of LOW_ORDER_POINTS) {
    expect(x25519(BASE_POINT, point)).toEqual(new Uint8Array(32));
    const key = withPoint(publicKey.toBytes(), point);
    expectError(() => xwing.importPublicKey(key), 'INVALID_KEY', /low order/);
    expectError(() => xwing.encapsulate(key), 'INVALID_KEY', /low order/);
    const forged = withPoint(ciphertext, point);
    expectError(() => xwing.decapsulate(privateKey, forged), 'INVALID_CIPHERTEXT', /low order/);
  }
  expect(xwing.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
});

test("ML-KEM's modulus check applies", () => {
  const key = exchange('modulus').publicKey.toBytes();
  key.set([0x01, 0x0d], 1149); // 3329, as the last coefficient but one
  expectError(() => xwing.importPublicKey(key), 'INVALID_KEY', /3329/);
  expectError(() => xwing.encapsulate(key), 'INVALID_KEY', /3329/);
});

test("ML-KEM-768's keys and bytes, and a destroyed key, are refused", () => {
  const { privateKey, ciphertext } = exchange('mistakes');
  const other = mlkem768.generateKeyPair();
  const otherCiphertext = mlkem768.encapsulate(other.publicKey).ciphertext;
  expectError(() => xwing.encapsulate(other.publicKey), 'WRONG_ALGORITHM', /ML-KEM-768/);
  expectError(() => xwing.decapsulate(other.privateKey, ciphertext), 'WRONG_ALGORITHM', /X-Wing/);
  expectError(() => xwing.encapsulate(other.publicKey.toBytes()), 'INVALID_LENGTH', /1216.*1184/);
  expectError(() => xwing.importPrivateKey(other.privateKey.toBytes()), 'INVALID_LENGTH', /32.*64/);
  expectError(() => xwing.decapsulate(privateKey, otherCiphertext), 'INVALID_LENGTH', /1120.*1088/);
  privateKey.destroy();
  expectError(() => xwing.decapsulate(privateKey, ciphertext), 'DESTROYED', /X-Wing/);
});
