/** Inputs of every length, and above all those that go through the core in pieces. */
import { createCipheriv, createHmac } from 'node:crypto';
import { mlkem512 } from 'ringkex';
import { createRecipient, createSender, deriveKeyPair } from 'ringkex/hpke';
import { open, openSync, seal, sealSync } from 'ringkex/hpke';
import { describe, expect, test } from 'vitest';
import { seeded, toHex } from '../../support/data.mjs';
import { CIPHERS, KDFS, rejects } from '../lib/hpke.mjs';
import { pairFor, refuses } from '../lib/keys.mjs';
import { core } from '../../support/library.mjs';
import { SPONGES, isSealOf, modelFor, same, seedFor } from './model.mjs';

const PIECE = 2 ** 16;
const { publicKey, privateKey } = pairFor(mlkem512);
const ENC = mlkem512.sizes.ciphertext;
const data = seeded('lengths').bytes(3 * PIECE);
const some = (length, at = 0) => data.subarray(at, at + length);

describe.for(CIPHERS)('%s', (aead) => {
  test.for([
    [0, 0],
    [100, 7],
    [PIECE - 16, PIECE],
    [PIECE - 15, 0],
    [PIECE, 1],
    [PIECE + 1, 0],
    [0, PIECE + 1],
    [5, 2 * PIECE],
    [2 * PIECE, PIECE + 17],
  ])('%i bytes with %i of aad, by every call', async ([size, aadSize]) => {
    const [plaintext, aad] = [some(size, 1), some(aadSize, 2)];
    const options = { aead, aad };
    for (const [sealWith, openWith] of [
      [sealSync, open],
      [seal, openSync],
    ]) {
      const sealed = await sealWith(publicKey, plaintext, options);
      expect(isSealOf(privateKey, sealed, plaintext, options)).toBe(true);
      const opened = await openWith(privateKey, sealed, options);
      expect(same(opened, plaintext)).toBe(true);
      expect([sealed.buffer.byteLength, opened.buffer.byteLength]).toEqual([ENC + size + 16, size]);
      expect(structuredClone(opened, { transfer: [opened.buffer] })).toHaveLength(size);
    }

    const sender = await createSender(publicKey, { aead });
    const recipient = await createRecipient(privateKey, sender.enc, { aead });
    await recipient.open(await sender.seal(some(1)));
    const second = await sender.seal(plaintext, aad);
    const model = modelFor(privateKey, sender.enc, { aead });
    expect(same(second, model.seal(plaintext, aad, 1))).toBe(true);
    expect(same(await recipient.open(second, aad), plaintext)).toBe(true);
  });

  test('a change in any piece is refused', async () => {
    const options = { aead, aad: some(PIECE + 1) };
    const sealed = sealSync(publicKey, some(PIECE + 1), options);
    const flipped = (bytes, at) => bytes.with(at, bytes.at(at) ^ 1);
    for (const [bytes, aad] of [
      ...[ENC, ENC + PIECE, -1].map((at) => [flipped(sealed, at), options.aad]),
      ...[0, -1].map((at) => [sealed, flipped(options.aad, at)]),
    ]) {
      refuses(() => openSync(privateKey, bytes, { aead, aad }), 'DECRYPTION_FAILED');
      await rejects(open(privateKey, bytes, { aead, aad }), 'DECRYPTION_FAILED');
    }
  });

  test('a sequence number of 53 bits reaches the nonce', () => {
    const id = CIPHERS.indexOf(aead) + 1;
    const [key, base, sealed] = [some(id === 1 ? 16 : 32), new Uint8Array(12), new Uint8Array(16)];
    const [none, sum, sequence] = [some(0), new Uint8Array(20), [0x1f2233, 0xf4556677]];
    core('hpke').hpkeCipher(id, 0, ...sequence, 0, 0, 1, 0, sealed, none, none, sum, key, base);
    core('hpke').hpkeNonce(...sequence, base);
    expect(toHex(base)).toBe('00000000001f2233f4556677');
    const cipher = createCipheriv(aead.toLowerCase(), key, base, { authTagLength: 16 });
    cipher.final();
    expect(toHex(sealed)).toBe(toHex(cipher.getAuthTag()));
  });
});

describe.for(Object.values(KDFS))('%s', (kdf) => {
  const longest = SPONGES[kdf] ? 0xffff : PIECE + 1;
  const short = { info: some(3), psk: some(32, 1), pskId: some(5, 2) };

  test.for([['info'], ['psk'], ['pskId'], ['info', 'psk', 'pskId']])('a long %s', (names) => {
    const long = names.map((name, i) => [name, some(longest, i)]);
    const options = { kdf, ...short, ...Object.fromEntries(long) };
    const sealed = sealSync(publicKey, some(9), options);
    expect(isSealOf(privateKey, sealed, some(9), options)).toBe(true);
    expect(same(openSync(privateKey, sealed, options), some(9))).toBe(true);
  });

  test('a long info in base mode, and exports from a long context', async () => {
    const options = { kdf, info: some(longest) };
    const sender = await createSender(publicKey, options);
    const model = modelFor(privateKey, sender.enc, options);
    for (const [size, length] of [
      [0, 1000],
      [PIECE, 1],
      [PIECE + 77, 65],
    ]) {
      expect(same(await sender.export(some(size), length), model.export(some(size), length))).toBe(
        true,
      );
    }
  });

  test('its function agrees with a peer at every length up to 1,100, cut anywhere', () => {
    const which = Object.values(KDFS).indexOf(kdf);
    const progress = new Uint8Array(200);
    for (let length = 0; length <= 1100; length++) {
      const [key, cut] = [some(length % 150, 9), ((length * 37) % (length + 1)) >> (length % 3)];
      const oracle =
        SPONGES[kdf]?.create({ dkLen: 1 + (length % 300) }) ??
        createHmac(kdf.slice('HKDF-'.length), key);
      const expected = oracle.update(some(length)).digest();
      const digest = new Uint8Array(expected.length);
      core('hpke').hpkeDigest(which, 0, new Uint8Array(), progress, key, some(cut));
      core('hpke').hpkeDigest(which, cut, digest, progress, key, some(length - cut, cut));
      expect(toHex(digest), `${length} bytes`).toBe(toHex(expected));
    }
  });
});

test.for([32, PIECE, 2 * PIECE + 5])('a key pair from %i bytes of ikm', (size) => {
  const { privateKey } = deriveKeyPair(mlkem512, some(size));
  expect(toHex(privateKey.toBytes())).toBe(toHex(seedFor(mlkem512, some(size))));
});
