/** Encrypts and decrypts under a passphrase. */
import { fillRandom } from '../backend/random.js';
import { describe, tryBytes } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, fromText } from '../concat.js';
import { WRITTEN, readingCipher, writingCipher } from './host-cipher.js';
import { BLOCK_SIZE, type EncryptedKey } from './pbes2.js';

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

function randomBytes(size: number): OwnBytes {
  const bytes = new Uint8Array(size);
  fillRandom(bytes, 0, size);
  return bytes;
}

export async function encrypt(plaintext: OwnBytes, passphrase: OwnBytes): Promise<EncryptedKey> {
  const [salt, iv] = [randomBytes(SALT_SIZE), randomBytes(BLOCK_SIZE)];
  const cipher = await writingCipher(salt, iv, passphrase);
  try {
    return { ...WRITTEN, salt, iv, ciphertext: await cipher('encrypt', plaintext) };
  } catch (cause) {
    throw new RingkexError('UNAVAILABLE', "this host's WebCrypto refused AES-256-CBC", { cause });
  }
}

/** The result is noise for about one wrong passphrase in 256, whose padding happens to be valid. */
export async function decrypt(file: EncryptedKey, passphrase: OwnBytes): Promise<OwnBytes> {
  const cipher = await readingCipher(file, passphrase);
  try {
    return await cipher('decrypt', file.ciphertext);
  } catch {
    throw wrongPassphrase();
  }
}
