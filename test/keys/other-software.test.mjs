/** Certificates, and the files in ../shared/cases/keys that other software really wrote. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import { KitchenSink_ml_kem768_x25519 as kitchenSink } from '@noble/post-quantum/hybrid.js';
import { mlkem768, xwing } from 'ringkex';
import { deriveKeyPair } from 'ringkex/hpke';
import * as keys from 'ringkex/keys';
import { expect, test } from 'vitest';
import { fromRoot } from '../../tools/lib/project.mjs';
import { certificateFile } from '../../support/key-files.mjs';
import { KEMS, der, join, pairFor, pem, refuses } from '../lib/keys.mjs';
import { need } from '../../support/needs.mjs';

const ofPrivate = (data) => keys.importPrivateKey(data).publicKey;
const ofEncrypted = async (data) =>
  (await keys.importEncryptedPrivateKey(data, 'correct horse')).publicKey;

test.for([
  ['bare-seed.pem', 'openssl.pub.pem', ofPrivate],
  ['bare-priv.pem', 'openssl.pub.pem', ofPrivate],
  ['oqskeypair.pem', 'openssl.pub.pem', ofPrivate],
  ['encrypted.pem', 'openssl.pub.pem', ofEncrypted],
  ['bc1.79.priv.der', 'bc1.79.pub.der', ofPrivate],
  ['ML-KEM-768.crt', 'ML-KEM-768.pub', keys.importPublicKey],
])('%s gives the key in %s', async ([name, publicName, read], context) => {
  const folder = '../shared/cases/keys';
  need(context, existsSync(fromRoot(folder)), folder);
  const [file, expected] = [name, publicName].map((one) => readFileSync(fromRoot(folder, one)));
  expect((await read(file)).toBytes()).toEqual(keys.importPublicKey(expected).toBytes());
});

const spkiOf = (kem) => keys.exportPublicKey(pairFor(kem).publicKey, 'der');
const [issuer] = rootCertificates;

test.for(KEMS)('a $name key is read out of a certificate', (kem) => {
  const certificate = certificateFile(spkiOf(kem));
  const text = pem('CERTIFICATE', certificate);
  for (const data of [
    certificate,
    certificateFile(spkiOf(kem), []),
    text,
    `${text}${issuer}`,
    `${issuer}\n${text}`,
    keys.exportPrivateKey(pairFor(kem).privateKey, 'pem') + text,
    pem('TRUSTED CERTIFICATE', join(certificate, der(0x30))),
  ]) {
    expect(keys.importPublicKey(data).toBytes()).toEqual(pairFor(kem).publicKey.toBytes());
  }
});

test('a public key block comes before a certificate, and no choice is guessed', () => {
  const [first, second] = [xwing, mlkem768].map((kem) =>
    pem('CERTIFICATE', certificateFile(spkiOf(kem))),
  );
  expect(keys.importPublicKey(first + pem('PUBLIC KEY', spkiOf(mlkem768))).kem).toBe(mlkem768);
  refuses(() => keys.importPublicKey(first + second), 'INVALID_KEY', /got 2/);
  refuses(() => keys.importPublicKey(first, { kem: mlkem768 }), 'WRONG_ALGORITHM');
  refuses(() => keys.importPublicKey(issuer), 'WRONG_ALGORITHM', /RSA|elliptic/);
  refuses(() => keys.importPrivateKey(first), 'INVALID_KEY', /certificate/);
});

test("noble's KitchenSink keys import as X-Wing and give another secret, as the docs say", () => {
  const { publicKey, secretKey } = kitchenSink.keygen();
  const { ciphertext, sharedSecret } = xwing.encapsulate(publicKey);
  expect(xwing.decapsulate(xwing.importPrivateKey(secretKey), ciphertext)).toEqual(sharedSecret);
  expect(kitchenSink.decapsulate(ciphertext, secretKey)).not.toEqual(sharedSecret);
});

// The digests are of the public keys that each package's deriveKeyPair gave for the bytes 0 to 63.
test.for([
  [
    '@hpke/ml-kem 0.3.0',
    mlkem768,
    (ikm) => ikm,
    '0b7934c83125c788995e2ba6bd761e33046b3e40571be53e023309a29f398cc9',
  ],
  [
    '@hpke/hybridkem-x-wing 0.7.1',
    xwing,
    (ikm) => createHash('shake256', { outputLength: 32 }).update(ikm).digest(),
    '534ca24d8d6e01bddf462876d102b0e734e9f4c308e02c45d142231b31be16fc',
  ],
])('%s derives another key than ours, which its seed gives', ([, kem, seedOf, theirs]) => {
  const ikm = Uint8Array.from({ length: 64 }, (_, i) => i);
  const digest = ({ publicKey }) => createHash('sha256').update(publicKey.toBytes()).digest('hex');
  expect(digest(kem.importPrivateKey(seedOf(ikm)))).toBe(theirs);
  expect(digest(deriveKeyPair(kem, ikm))).not.toBe(theirs);
});
