/** Encrypts and decrypts under a passphrase, through WebCrypto. The AES key never leaves it. */
import { fillRandom } from '../backend/random.js';
import { describe, tryBytes } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, fromText } from '../concat.js';
import { BLOCK_SIZE, type EncryptedKey, type Protection } from './pbes2.js';

/** OWASP's advice for PBKDF2 with HMAC-SHA256. */
const ITERATIONS = 600_000;

/** The least that NIST SP 800-132 allows. */
const SALT_SIZE = 16;

/** A copy, for the caller to wipe. Text becomes UTF-8 and, as in OpenSSL, is not normalised. */
export function readPassphrase(passphrase: unknown): OwnBytes {
  const bytes = tryBytes(passphrase, 'the passphrase');
  if (bytes) return new Uint8Array(bytes);
  if (typeof passphrase !== 'string') {
    throw new RingkexError(
      'INVALID_TYPE',
      `the passphrase must be a string or bytes, got ${describe(passphrase)}`,
    );
  }
  try {
    // This gives one character for each byte of UTF-8, even on a host with no TextEncoder.
    return fromText(unescape(encodeURIComponent(passphrase)));
  } catch {
    throw new RingkexError(
      'INVALID_PARAMETER',
      'the passphrase has half of a surrogate pair, which UTF-8 cannot encode (cut short?)',
    );
  }
}

export const wrongPassphrase = () =>
  new RingkexError(
    'DECRYPTION_FAILED',
    'the passphrase is wrong, or the key file is damaged (a line break at the end of the passphrase?)',
  );

async function runCipher(
  direction: 'encrypt' | 'decrypt',
  { hash, salt, iterations, keySize, iv }: Protection,
  passphrase: OwnBytes,
  input: OwnBytes,
): Promise<OwnBytes> {
  const subtle = globalThis.crypto?.subtle;
  if (!subtle) {
    throw new RingkexError(
      'UNAVAILABLE',
      'encrypted key files need WebCrypto, and crypto.subtle is missing: serve the page over HTTPS or from localhost, or provide globalThis.crypto.subtle',
    );
  }
  let key: CryptoKey | undefined;
  try {
    key = await subtle.deriveKey(
      { name: 'PBKDF2', hash, salt, iterations },
      await subtle.importKey('raw', passphrase, 'PBKDF2', false, ['deriveKey']),
      { name: 'AES-CBC', length: 8 * keySize },
      false,
      [direction],
    );
    return new Uint8Array(await subtle[direction]({ name: 'AES-CBC', iv }, key, input));
  } catch (cause) {
    if (key && direction === 'decrypt') throw wrongPassphrase();
    throw new RingkexError(
      'UNAVAILABLE',
      `this host's WebCrypto refused AES-${8 * keySize}-CBC, or ${iterations} iterations of PBKDF2 with ${hash}`,
      { cause },
    );
  }
}

function randomBytes(size: number): OwnBytes {
  const bytes = new Uint8Array(size);
  fillRandom(bytes, 0, size);
  return bytes;
}

export async function encrypt(plaintext: OwnBytes, passphrase: OwnBytes): Promise<EncryptedKey> {
  const [salt, iv] = [randomBytes(SALT_SIZE), randomBytes(BLOCK_SIZE)];
  const protection = { hash: 'SHA-256', salt, iterations: ITERATIONS, keySize: 32, iv };
  const ciphertext = await runCipher('encrypt', protection, passphrase, plaintext);
  return { ...protection, ciphertext };
}

/** The result is noise for about one wrong passphrase in 256, whose padding happens to be valid. */
export const decrypt = (file: EncryptedKey, passphrase: OwnBytes): Promise<OwnBytes> =>
  runCipher('decrypt', file, passphrase, file.ciphertext);
