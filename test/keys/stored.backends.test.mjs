/**
 * Keys and messages written by version 0.1.0, which every later release must open. Add files to
 * stored/ when a format is added, and never change or remake one. The keys are for tests only.
 */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deriveKeyPair, open, openSync } from 'ringkex/hpke';
import {
  fingerprint,
  importEncryptedPrivateKey,
  importPrivateKey,
  importPublicKey,
} from 'ringkex/keys';
import { expect, test } from 'vitest';
import { utf8 } from '../lib/hpke.mjs';
import { KEMS } from '../lib/keys.mjs';

const stored = (name) => readFileSync(new URL(`stored/0.1.0/${name}`, import.meta.url));
const IKM = createHash('sha256').update('ringkex stored keys').digest();
const MESSAGE = utf8('Sealed by ringkex 0.1.0');

test.for(KEMS)('stored $name keys open the stored message', async (kem) => {
  const name = kem.name.toLowerCase();
  const { publicKey, privateKey } = deriveKeyPair(kem, IKM);
  for (const format of ['pem', 'der', 'jwk']) {
    const key = importPrivateKey(stored(`${name}.private.${format}`));
    expect(key.toBytes()).toEqual(privateKey.toBytes());
    expect(await open(key, stored(`${name}.sealed`))).toEqual(MESSAGE);
    const file = stored(`${name}.public.${format}`);
    expect(importPublicKey(file, { kem }).toBytes()).toEqual(publicKey.toBytes());
  }
});

test.for(KEMS)("a stored $name key's fingerprint is its JWK thumbprint", (kem) => {
  const file = stored(`${kem.name.toLowerCase()}.public.jwk`);
  const { alg, pub } = JSON.parse(file);
  const members = `{"alg":"${alg}","kty":"AKP","pub":"${pub}"}`;
  const expected = createHash('sha256').update(members).digest('base64url');
  expect([importPublicKey(file)].map(fingerprint)).toEqual([expected]);
});

test('a stored key without a seed opens the stored message', async () => {
  for (const key of [
    importPrivateKey(stored('ml-kem-512.seedless.pem')),
    KEMS[0].importPrivateKey(stored('ml-kem-512.expanded')),
  ]) {
    expect(await open(key, stored('ml-kem-512.sealed'))).toEqual(MESSAGE);
  }
});

test.for(['expanded', 'both'])('a stored key in the form %s opens it too', async (form) => {
  const key = importPrivateKey(stored(`ml-kem-768.${form}.pem`));
  expect(await open(key, stored('ml-kem-768.sealed'))).toEqual(MESSAGE);
});

test.for([
  ['x-wing', 'pem'],
  ['ml-kem-768', 'der'],
])('a stored, encrypted %s key opens it too', async ([name, format]) => {
  const key = await importEncryptedPrivateKey(stored(`${name}.encrypted.${format}`), 'clé 鍵');
  expect(await open(key, stored(`${name}.sealed`))).toEqual(MESSAGE);
});

test('a stored message with every option set opens', async () => {
  const key = importPrivateKey(stored('x-wing.private.pem'));
  const [info, aad, pskId] = ['info', 'aad', 'pskId'].map(utf8);
  const options = { info, aad, psk: IKM, pskId, kdf: 'SHAKE256', aead: 'AES-128-GCM' };
  expect(await open(key, stored('x-wing.options.sealed'), options)).toEqual(MESSAGE);
});

// Version 0.1.0 sealed these with ChaCha20-Poly1305 as an Aead object.
test.for(['HKDF-SHA256', 'HKDF-SHA384', 'HKDF-SHA512', 'SHAKE256'])(
  'a stored message with ChaCha20-Poly1305 and %s opens',
  async (kdf) => {
    const key = importPrivateKey(stored('x-wing.private.pem'));
    const sealed = stored(`x-wing.chacha20-poly1305.${kdf.toLowerCase()}.sealed`);
    const options = { kdf, aead: 'ChaCha20-Poly1305' };
    expect(await open(key, sealed, options)).toEqual(MESSAGE);
    expect(openSync(key, sealed, options)).toEqual(MESSAGE);
  },
);
