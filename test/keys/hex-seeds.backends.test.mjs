/** 64 hex digits are as long as an ML-KEM seed. The files in stored/0.2.0 hold such a seed. */
import { readFileSync } from 'node:fs';
import { mlkem512, mlkem768, mlkem1024 } from 'ringkex';
import { deriveKeyPair, open } from 'ringkex/hpke';
import {
  exportEncryptedPrivateKey,
  exportPrivateKey,
  importEncryptedPrivateKey,
  importPrivateKey,
} from 'ringkex/keys';
import { ml_kem768 } from 'ringkex/noble';
import { generateKeyPairWith } from 'ringkex/testing';
import { expect, test } from 'vitest';
import { refuses } from '../lib/keys.mjs';

const stored = (ending) =>
  readFileSync(new URL(`stored/0.2.0/hex-seed.${ending}`, import.meta.url));
const DIGITS = '0123456789abcdef'.repeat(4);
const SEED = new Uint8Array(Buffer.from(DIGITS));

test.for([mlkem512, mlkem768, mlkem1024])('$name refuses them, and quotes none', (kem) => {
  const upper = Buffer.from(DIGITS.toUpperCase());
  for (const seed of [SEED, SEED.buffer, new DataView(SEED.buffer), upper]) {
    refuses(() => kem.importPrivateKey(seed), 'INVALID_KEY', /^(?!.*0123).*64 hex digits/);
  }
});

test('one byte that is no hex digit, of any value or in any place, makes a seed', () => {
  const withByte = (at, byte) => SEED.map((digit, i) => (i === at ? byte : digit));
  const accepts = (seed) => expect(mlkem512.importPrivateKey(seed).toBytes()).toEqual(seed);
  for (let at = 0; at < SEED.length; at++) accepts(withByte(at, 0x67));
  for (let byte = 0; byte < 256; byte++) {
    const seed = withByte(byte % SEED.length, byte);
    if (!/[0-9a-fA-F]/.test(String.fromCharCode(byte))) accepts(seed);
    else refuses(() => mlkem512.importPrivateKey(seed), 'INVALID_KEY');
  }
});

test.for(['pem', 'der', 'jwk', 'both.pem'])('a stored %s file still opens', async (ending) => {
  for (const options of [undefined, { kem: mlkem768 }]) {
    const key = importPrivateKey(stored(ending), options);
    expect(key.toBytes()).toEqual(SEED);
    expect(Buffer.from(await open(key, stored('sealed'))).toString()).toBe(
      'Sealed by ringkex 0.2.0',
    );
  }
});

test('a stored, encrypted file still opens, and its key is written again in every format', async () => {
  const key = await importEncryptedPrivateKey(stored('encrypted.pem'), 'stored');
  expect(exportPrivateKey(key, 'pem')).toBe(stored('pem').toString());
  expect(exportPrivateKey(key, 'pem', { form: 'both' })).toBe(stored('both.pem').toString());
  expect(exportPrivateKey(key, 'jwk')).toEqual(JSON.parse(stored('jwk')));
  const again = await exportEncryptedPrivateKey(key, 'der', 'another');
  expect((await importEncryptedPrivateKey(again, 'another')).toBytes()).toEqual(SEED);
});

test('ringkex/noble and ringkex/testing take any seed, and deriveKeyPair hashes all of it', () => {
  const publicKey = importPrivateKey(stored('pem')).publicKey.toBytes();
  expect(ml_kem768.keygen(SEED).publicKey).toEqual(publicKey);
  expect(generateKeyPairWith(mlkem768, SEED).publicKey.toBytes()).toEqual(publicKey);
  expect(deriveKeyPair(mlkem768, SEED).publicKey.toBytes()).not.toEqual(publicKey);
});
