/** Encrypted key files on hosts whose WebCrypto is wrong, or has limits. */
import { xwing } from 'ringkex';
import {
  exportEncryptedPrivateKey,
  exportPrivateKey,
  importEncryptedPrivateKey,
} from 'ringkex/keys';
import { afterEach, expect, test, vi } from 'vitest';
import { encryptedFile } from '../../support/key-files.mjs';
import { expectError, pairFor } from '../lib/keys.mjs';

const real = globalThis.crypto;
const { privateKey } = pairFor(xwing);
const file = encryptedFile(exportPrivateKey(privateKey, 'der'), 'secret');
const write = () => exportEncryptedPrivateKey(privateKey, 'der', 'secret');
const read = (data = file) => importEncryptedPrivateKey(data, 'secret');
const errorOf = (promise) => promise.catch((error) => error);

/** Replaces WebCrypto with one that differs in these methods. Each gets the real one first. */
function useHost(changes) {
  const subtle = {};
  for (const name of ['importKey', 'deriveKey', 'encrypt', 'decrypt']) {
    const method = real.subtle[name].bind(real.subtle);
    subtle[name] = async (...args) =>
      changes[name] ? changes[name](method, ...args) : method(...args);
  }
  vi.stubGlobal('crypto', { subtle, getRandomValues: (array) => real.getRandomValues(array) });
}
afterEach(() => vi.unstubAllGlobals());

const withParameters =
  (changed) =>
  (method, parameters, ...rest) =>
    method({ ...parameters, ...changed }, ...rest);
const unchanged = (_method, _parameters, _key, data) => data.slice().buffer;
const zeroIv = withParameters({ iv: new Uint8Array(16) });

test.for(
  Object.entries({
    'does not encrypt': { encrypt: unchanged, decrypt: unchanged },
    'ignores the IV': { encrypt: zeroIv, decrypt: zeroIv },
    'ignores the salt': { deriveKey: withParameters({ salt: new Uint8Array(16) }) },
    'always hashes with SHA-1': { deriveKey: withParameters({ hash: 'SHA-1' }) },
    'does one iteration': { deriveKey: withParameters({ iterations: 1 }) },
    'cuts a passphrase at 72 bytes': {
      importKey: (method, format, bytes, ...rest) => method(format, bytes.slice(0, 72), ...rest),
    },
    'decrypts the last byte wrongly': {
      decrypt: async (method, ...args) =>
        new Uint8Array(await method(...args)).map(
          (byte, i, { length }) => byte ^ (i === length - 1),
        ),
    },
    'cannot decrypt': { decrypt: () => Promise.reject(new Error('not implemented')) },
  }),
)('a host that %s neither writes nor reads a file', async ([, changes]) => {
  useHost(changes);
  for (const action of [write, read, read]) {
    expectError(await errorOf(action()), 'UNAVAILABLE', /known-answer test/);
  }
});

test('a host that silently stops at 100,000 iterations writes no file', async () => {
  useHost({
    deriveKey: (method, parameters, ...rest) =>
      method({ ...parameters, iterations: Math.min(parameters.iterations, 100_000) }, ...rest),
  });
  expectError(await errorOf(write()), 'UNAVAILABLE', /known-answer test/);
});

test('a host that refuses over 100,000 iterations is quoted, and reads a file with fewer', async () => {
  const ours = await write();
  const refusal = new DOMException('counts above 100000 are not supported', 'NotSupportedError');
  useHost({
    deriveKey: (method, parameters, ...rest) =>
      parameters.iterations > 100_000 ? Promise.reject(refusal) : method(parameters, ...rest),
  });
  for (const error of [await errorOf(write()), await errorOf(read(ours))]) {
    expectError(error, 'UNAVAILABLE', /600000 iterations.*counts above 100000 are not supported/);
    expect(error.cause).toBe(refusal);
  }
  expect((await read()).toBytes()).toEqual(privateKey.toBytes());
});

test('an error that may hold the passphrase is not quoted', async () => {
  useHost({
    importKey: (method, format, bytes, ...rest) =>
      bytes.length === 6 ? Promise.reject(new Error('got secret')) : method(format, bytes, ...rest),
  });
  expectError(await errorOf(read()), 'UNAVAILABLE', /^(?!.*secret).*refused/);
});

test('a sound host is tested once', async () => {
  const deriveKey = vi.fn((method, ...args) => method(...args));
  useHost({ deriveKey });
  for (let i = 0; i < 3; i++) await read();
  expect(deriveKey).toHaveBeenCalledTimes(4);
});
