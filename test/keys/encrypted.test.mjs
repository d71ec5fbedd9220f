/** Keys under a passphrase. openssl.peers.test.mjs has the same with OpenSSL. */
import { generateKeyPairSync } from 'node:crypto';
import { mlkem768, xwing } from 'ringkex';
import {
  exportEncryptedPrivateKey,
  exportPrivateKey,
  exportPublicKey,
  importEncryptedPrivateKey,
  importPrivateKey,
} from 'ringkex/keys';
import { expect, test, vi } from 'vitest';
import { toHex } from '../../support/data.mjs';
import { encryptedFile } from '../../support/key-files.mjs';
import { der, expectError, pairFor, pem, refuses } from '../lib/keys.mjs';

const { publicKey, privateKey } = pairFor(xwing);
const plain = exportPrivateKey(privateKey, 'der');
const file = encryptedFile(plain, 'secret');

const rejects = async (promise, ...how) => expectError(await promise.catch((e) => e), ...how);
const opens = async (...args) =>
  expect((await importEncryptedPrivateKey(...args)).toBytes()).toEqual(privateKey.toBytes());

test('each file has a fresh salt and IV, and the arguments are taken at the call', async () => {
  const [key, passphrase] = [pairFor(xwing).privateKey, Buffer.from('secret')];
  const writing = [1, 2].map(() => exportEncryptedPrivateKey(key, 'der', passphrase));
  expect(passphrase.toString()).toBe('secret');
  key.destroy();
  passphrase.fill(0);
  const files = await Promise.all(writing);
  // The salt, 600,000 iterations, HMAC-SHA256, AES-256-CBC and the IV.
  const layout = /0410(.{32})02030927c0.*2a864886f70d0209.*60864801650304012a0410(.{32})/;
  expect(new Set(files.flatMap((bytes) => layout.exec(toHex(bytes)).slice(1))).size).toBe(4);
  const reading = opens(files[0], 'secret');
  files[0].fill(0);
  await reading;
});

test('a file is read as people save it', async () => {
  const text = pem('ENCRYPTED PRIVATE KEY', file);
  for (const data of [
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\\n'),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    exportPublicKey(publicKey, 'pem') + text,
  ]) {
    await opens(data, 'secret', { kem: xwing });
  }
});

test('a passphrase is its UTF-8 bytes, not normalised', async () => {
  for (const passphrase of ['', 'é鍵🔑', '100%41 +\0']) {
    await opens(encryptedFile(plain, passphrase), passphrase);
    await opens(encryptedFile(plain, passphrase), new TextEncoder().encode(passphrase).buffer);
  }
  const composed = encryptedFile(plain, '\u00e9');
  await rejects(importEncryptedPrivateKey(composed, 'e\u0301'), 'DECRYPTION_FAILED');
});

test('a wrong passphrase is DECRYPTION_FAILED, even when the padding happens to be valid', async () => {
  await rejects(importEncryptedPrivateKey(file, 'Secret'), 'DECRYPTION_FAILED', /passphrase/);
  for (const noise of [new Uint8Array(63).fill(0x30), plain.subarray(0, -1), new Uint8Array()]) {
    await rejects(importEncryptedPrivateKey(encryptedFile(noise, 'a'), 'a'), 'DECRYPTION_FAILED');
  }
});

test.for([
  [{ iterations: [0x00, 0x98, 0x96, 0x81] }, 'LIMIT_EXCEEDED', /got 10000001/],
  [{ iterations: new Array(200).fill(1) }, 'LIMIT_EXCEEDED', /iterations/],
  [{ iterations: [0] }, 'INVALID_KEY', /positive/],
  [{ iterations: [0xff] }, 'INVALID_KEY', /positive/],
  [{ keyLength: [16] }, 'INVALID_KEY', /key length/],
  [{ iv: [1, 2, 3] }, 'INVALID_KEY', /IV/],
])('bad parameters are refused (%#)', ([stated, ...how]) =>
  rejects(importEncryptedPrivateKey(encryptedFile(plain, 'a', stated), 'a'), ...how),
);

test('a stated key length is read, as Java writes it', () =>
  opens(encryptedFile(plain, 'a', { keyLength: [32] }), 'a'));

test('the wrong file or function is named', async () => {
  for (const format of ['pem', 'der', 'jwk']) {
    const reading = importEncryptedPrivateKey(exportPrivateKey(privateKey, format), 'a');
    await rejects(reading, 'INVALID_KEY', /no passphrase protects.*importPrivateKey/);
  }
  for (const format of ['pem', 'der']) {
    const reading = importEncryptedPrivateKey(exportPublicKey(publicKey, format), 'a');
    await rejects(reading, 'INVALID_TYPE', /got a public key/);
  }
  const other = generateKeyPairSync('x25519').privateKey.export({ type: 'pkcs8', format: 'der' });
  await rejects(importEncryptedPrivateKey(encryptedFile(other, 'a'), 'a'), 'WRONG_ALGORITHM');
  await rejects(importEncryptedPrivateKey(file, 'secret', { kem: mlkem768 }), 'WRONG_ALGORITHM');
  refuses(() => importPrivateKey(file), 'INVALID_KEY', /importEncryptedPrivateKey/);
});

test('wrong arguments', async () => {
  const write = exportEncryptedPrivateKey;
  await rejects(write(privateKey, 'jwk', 'a'), 'INVALID_PARAMETER');
  await rejects(write(privateKey, 'hunter2'), 'INVALID_PARAMETER', /^(?!.*hunter2).*'pem'/);
  await rejects(write(privateKey, 'pem'), 'INVALID_TYPE', /passphrase/);
  await rejects(write(privateKey, 'pem', { passphrase: 'a' }), 'INVALID_TYPE', /passphrase/);
  await rejects(write(privateKey, 'pem', ''), 'INVALID_LENGTH', /empty/);
  await rejects(write(privateKey, 'pem', '\ud83d'), 'INVALID_PARAMETER', /surrogate/);
  await rejects(write(privateKey, 'pem', 'a', { iterations: 1 }), 'INVALID_TYPE', /ignore/);
  await rejects(write(publicKey, 'pem', 'a'), 'INVALID_TYPE');
  await rejects(importEncryptedPrivateKey(file), 'INVALID_TYPE', /passphrase/);
  await rejects(importEncryptedPrivateKey(file, 'secret', {}, 'a'), 'INVALID_TYPE', /ignore/);
});

test('a missing or refusing WebCrypto is not taken for a wrong passphrase', async (context) => {
  context.onTestFinished(() => vi.unstubAllGlobals());
  const refusing = { importKey: () => Promise.reject(new Error('not supported')) };
  for (const subtle of [undefined, refusing]) {
    vi.stubGlobal('crypto', { subtle });
    await rejects(importEncryptedPrivateKey(file, 'secret'), 'UNAVAILABLE', /WebCrypto/);
  }
});

test('no error quotes what was decrypted, where an altered file can put the seed', async () => {
  const messages = new Set();
  for (const secretByte of [11, 22]) {
    const algorithm = der(0x30, der(0x06, [1, secretByte]));
    const altered = der(0x30, der(0x02, [0]), algorithm, der(0x04, new Uint8Array(32)));
    const tooLong = der(0x30, plain.subarray(2, -34), der(0x04, new Uint8Array(32 + secretByte)));
    for (const content of [altered, tooLong]) {
      const error = await importEncryptedPrivateKey(encryptedFile(content, 'a'), 'a').catch(
        (e) => e,
      );
      expect(error.cause).toBeUndefined();
      messages.add(`${error.code}: ${error.message}`);
    }
  }
  expect([...messages].map((text) => text.split(':')[0])).toEqual([
    'WRONG_ALGORITHM',
    'DECRYPTION_FAILED',
  ]);
});

test.for([
  ['scrypt', '2a864886f70d01050c', '2b06010401da47040b'],
  ['3DES', '060960864801650304012a0410', '06082a864886f70d0307041100'],
])('the advice for a file under %s names the OpenSSL that it needs', ([name, ours, theirs]) => {
  const other = Buffer.from(toHex(file).replace(ours, theirs), 'hex');
  const message = new RegExp(`${name} .*openssl pkcs8.*OpenSSL 3\\.5 or later`);
  return rejects(importEncryptedPrivateKey(other, 'secret'), 'INVALID_KEY', message);
});
