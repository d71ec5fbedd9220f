/** Private keys under a passphrase: PKCS#8 with PBES2, as OpenSSL writes and reads it. */
import type { Bytes } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { refuseSurplus } from '../check/options.js';
import { type OwnBytes, wipeAfter } from '../concat.js';
import type { PrivateKey } from '../kem/types.js';
import { type KeyMaterial, notEncrypted, otherAlgorithm } from './algorithms.js';
import { exportPrivateKey } from './export.js';
import { type ImportOptions, expectedAlgorithm, makePrivateKey } from './import.js';
import { decrypt, encrypt, readPassphrase, wrongPassphrase } from './passphrase.js';
import { readEncrypted, writeEncrypted } from './pbes2.js';
import { readPem, writePem } from './pem.js';
import { isPkcs8, readDer } from './pkix.js';
import { readFile } from './read.js';

/** PKCS#8 under PBKDF2-HMAC-SHA256, with 600,000 iterations, and AES-256-CBC. It needs WebCrypto. */
export function exportEncryptedPrivateKey(
  key: PrivateKey,
  format: 'pem',
  passphrase: string | Bytes,
): Promise<string>;
export function exportEncryptedPrivateKey(
  key: PrivateKey,
  format: 'der',
  passphrase: string | Bytes,
): Promise<Uint8Array<ArrayBuffer>>;
export function exportEncryptedPrivateKey(
  key: PrivateKey,
  format: 'pem' | 'der',
  passphrase: string | Bytes,
): Promise<string | Uint8Array<ArrayBuffer>>;
export async function exportEncryptedPrivateKey(
  key: PrivateKey,
  format: string,
  passphrase: unknown,
) {
  refuseSurplus('exportEncryptedPrivateKey', arguments, 3);
  if (format !== 'pem' && format !== 'der') {
    // The value is not quoted, since it may be the passphrase in the wrong place.
    throw new RingkexError(
      'INVALID_PARAMETER',
      "format must be 'pem' or 'der', and come before the passphrase",
    );
  }
  const secret = readPassphrase(passphrase);
  let plaintext: OwnBytes | undefined;
  try {
    if (secret.length === 0) {
      throw new RingkexError(
        'INVALID_LENGTH',
        'the passphrase is empty, and would protect nothing (an unset variable?)',
      );
    }
    plaintext = exportPrivateKey(key, 'der');
    const der = writeEncrypted(await encrypt(plaintext, secret));
    return format === 'der' ? der : writePem('encrypted', der);
  } finally {
    secret.fill(0);
    plaintext?.fill(0);
  }
}

/**
 * CBC lets anyone who can alter the file move the seed into a length or an OID. So no error of the
 * reader's, which may quote those, gets out.
 */
function readDecrypted(der: OwnBytes): KeyMaterial {
  try {
    return readDer(der, 'private');
  } catch (error) {
    throw (error as RingkexError).code === 'WRONG_ALGORITHM'
      ? otherAlgorithm('an encrypted key for another algorithm')
      : wrongPassphrase();
  }
}

function refuseJwk(): never {
  throw notEncrypted();
}

/**
 * Reads encrypted PKCS#8, as PEM or DER. It needs WebCrypto.
 *
 * @throws {RingkexError} `DECRYPTION_FAILED` for a wrong passphrase, and `INVALID_KEY` for a file
 *   that is not encrypted, or not with PBKDF2 and AES-CBC.
 */
export async function importEncryptedPrivateKey(
  data: string | Bytes,
  passphrase: string | Bytes,
  options?: ImportOptions,
): Promise<PrivateKey> {
  refuseSurplus('importEncryptedPrivateKey', arguments, 3);
  const expected = expectedAlgorithm(options);
  const file = readFile(data, {
    der: readEncrypted,
    pem: (pem) => readPem(pem, 'encrypted', readEncrypted),
    jwkText: refuseJwk,
    jwk: refuseJwk,
  });
  const secret = readPassphrase(passphrase);
  try {
    return wipeAfter(await decrypt(file, secret), (der) => {
      if (!isPkcs8(der)) throw wrongPassphrase();
      return makePrivateKey(readDecrypted(der), expected);
    });
  } finally {
    secret.fill(0);
  }
}
