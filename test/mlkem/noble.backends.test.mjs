import { createHash } from 'node:crypto';
import { backend } from 'ringkex';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { seeded, toHex } from '../../support/data.mjs';
import { SETS } from './sets.mjs';

const shake = (name, outputLength, ...parts) =>
  createHash(name, { outputLength }).update(Buffer.concat(parts)).digest();

/** Whether some entry of the matrix finds fewer than 256 coefficients in three SHAKE128 blocks. */
function needsFourthBlock(rho, k) {
  return Array.from({ length: k * k }).some((_, entry) => {
    const stream = shake('shake128', 3 * 168, rho, Buffer.of(entry % k, Math.floor(entry / k)));
    let kept = 0;
    for (let at = 0; at < stream.length; at += 3) {
      const fields = stream.readUIntLE(at, 3);
      kept += ((fields & 0xfff) < 3329) + (fields >> 12 < 3329);
    }
    return kept < 256;
  });
}

describe.for(SETS)('$name against noble', ({ name, k, kem, noble }) => {
  function expectSameExchange(seed, m) {
    const theirs = noble.keygen(seed);
    const { publicKey, privateKey } = generateKeyPairWith(kem, seed);
    expect(toHex(publicKey.toBytes())).toBe(toHex(theirs.publicKey));

    const sent = noble.encapsulate(theirs.publicKey, m);
    for (const key of [publicKey, theirs.publicKey, kem.importPublicKey(theirs.publicKey)]) {
      const { ciphertext, sharedSecret } = encapsulateWith(kem, key, m);
      expect(toHex(ciphertext)).toBe(toHex(sent.cipherText));
      expect(toHex(sharedSecret)).toBe(toHex(sent.sharedSecret));
    }
    for (const key of [
      privateKey,
      kem.importPrivateKey(seed),
      kem.importPrivateKey(theirs.secretKey),
    ]) {
      expect(toHex(kem.decapsulate(key, sent.cipherText))).toBe(toHex(sent.sharedSecret));
    }
  }

  test('seeded exchanges', () => {
    const random = seeded(name);
    for (let i = backend() === 'js' ? 10 : 100; i > 0; i--)
      expectSameExchange(random.bytes(64), random.bytes(32));
    for (const byte of [0, 255])
      expectSameExchange(new Uint8Array(64).fill(byte), new Uint8Array(32).fill(byte));
  });

  test('a matrix entry that needs a fourth SHAKE128 block', () => {
    const random = seeded(`${name} fourth block`);
    for (let found = 0; found < 3;) {
      const seed = random.bytes(64);
      const g = createHash('sha3-512').update(seed.subarray(0, 32)).update(Buffer.of(k)).digest();
      if (!needsFourthBlock(g.subarray(0, 32), k)) continue;
      expectSameExchange(seed, random.bytes(32));
      found++;
    }
  });

  test('a ciphertext altered at any byte gives exactly the rejection secret', () => {
    const random = seeded(`${name} rejection`);
    const seed = random.bytes(64);
    const { publicKey, privateKey } = generateKeyPairWith(kem, seed);
    const { secretKey } = noble.keygen(seed);
    const { ciphertext } = encapsulateWith(kem, publicKey, random.bytes(32));
    for (let at = 0; at < ciphertext.length; at++) {
      const altered = ciphertext.slice();
      altered[at] ^= 1 << random.below(8);
      const secret = toHex(kem.decapsulate(privateKey, altered));
      expect(secret).toBe(toHex(noble.decapsulate(altered, secretKey)));
      expect(secret).toBe(toHex(shake('shake256', 32, seed.subarray(32), altered)));
    }
  });

  test('the widest keys and ciphertexts that a peer can send', () => {
    const random = seeded(`${name} extremes`);
    const [seed, m] = [random.bytes(64), random.bytes(32)];
    for (const pair of [
      [0, 0, 0],
      [0x00, 0x0d, 0xd0],
      [0x00, 0x0d, 0x00],
    ]) {
      const key = Buffer.concat([Buffer.alloc(384 * k, Buffer.from(pair)), random.bytes(32)]);
      expect(toHex(encapsulateWith(kem, key, m).ciphertext)).toBe(
        toHex(noble.encapsulate(key, m).cipherText),
      );
    }
    for (const byte of [0, 0x55, 0xff]) {
      const ciphertext = new Uint8Array(kem.sizes.ciphertext).fill(byte);
      expect(kem.decapsulate(kem.importPrivateKey(seed), ciphertext)).toEqual(
        noble.decapsulate(ciphertext, noble.keygen(seed).secretKey),
      );
    }
  });
});
