/** The structure of an encrypted PKCS#8 file (RFC 5958), with PBES2 and PBKDF2 (RFC 8018). */
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, concat } from '../concat.js';
import { HOW_TO_CONVERT, malformed, notEncrypted, otherType } from './algorithms.js';
import {
  DerReader,
  INTEGER,
  NULL,
  OCTET_STRING,
  OID,
  SEQUENCE,
  decodeOid,
  element,
  encodeOid,
} from './der.js';

/** How a passphrase becomes a key for AES-CBC, and that cipher's IV. None of it is secret. */
export interface Protection {
  readonly hash: string;
  readonly salt: OwnBytes;
  readonly iterations: number;
  readonly keySize: number;
  readonly iv: OwnBytes;
}

export interface EncryptedKey extends Protection {
  readonly ciphertext: OwnBytes;
}

export const BLOCK_SIZE = 16;

/** Bounds the work that a file can demand: about 17 times that of a file of our own. */
const MAX_ITERATIONS = 10_000_000;

const PBES2 = '1.2.840.113549.1.5.13';
const PBKDF2 = '1.2.840.113549.1.5.12';

/** HMAC's OIDs, by WebCrypto's name for the hash. */
const HASHES: Record<string, string> = {
  'SHA-1': '1.2.840.113549.2.7',
  'SHA-256': '1.2.840.113549.2.9',
  'SHA-384': '1.2.840.113549.2.10',
  'SHA-512': '1.2.840.113549.2.11',
};

/** AES-CBC's OIDs, by the size of the key in bytes. */
const CIPHERS: Record<string, string> = {
  16: '2.16.840.1.101.3.4.1.2',
  24: '2.16.840.1.101.3.4.1.22',
  32: '2.16.840.1.101.3.4.1.42',
};

/** The schemes that we do not read and that OpenSSL's users often choose. */
const OTHERS: Record<string, string> = {
  '1.3.6.1.4.1.11591.4.11': 'scrypt',
  '1.2.840.113549.3.7': '3DES',
  '1.2.840.113549.1.12.1.3': "PKCS#12's 3DES",
};

/** The next AlgorithmIdentifier, which must be one of `known`: its name there, and its parameters. */
function readChoice(
  from: DerReader,
  what: string,
  known: Record<string, string>,
): [string, DerReader] {
  const fields = new DerReader(from.read(SEQUENCE, what));
  const oid = decodeOid(fields.read(OID, `the OID of ${what}`));
  const name = Object.keys(known).find((candidate) => known[candidate] === oid);
  if (name) return [name, fields];
  const other = OTHERS[oid] ?? `the OID ${oid}`;
  throw malformed(
    `expected a key encrypted with PBES2, PBKDF2 and AES-CBC, got one that uses ${other} (${HOW_TO_CONVERT})`,
  );
}

/** The parameters of the next AlgorithmIdentifier, which must have this OID. */
function readParameters(from: DerReader, what: string, oid: string): DerReader {
  const [, fields] = readChoice(from, what, { oid });
  return new DerReader(fields.last(SEQUENCE, `the parameter list of ${what}`));
}

function readPositive(from: DerReader, what: string): number {
  const digits = from.read(INTEGER, what);
  const value = digits.reduce((sum, byte) => 256 * sum + byte, 0);
  if (value === 0 || digits[0]! >= 0x80) throw malformed(`${what} must be positive`);
  return value;
}

export function readEncrypted(der: Uint8Array): EncryptedKey {
  const file = new DerReader(new DerReader(der).last(SEQUENCE, 'the key'));
  if (file.next === INTEGER) throw notEncrypted();
  const shape = new DerReader(new DerReader(der).read(SEQUENCE, 'the key'));
  shape.read(SEQUENCE, 'the encryption scheme');
  if (shape.next !== undefined && shape.next !== OCTET_STRING) throw otherType('private');

  const scheme = readParameters(file, 'the encryption scheme', PBES2);
  const kdf = readParameters(scheme, 'the key derivation', PBKDF2);
  const salt = kdf.read(OCTET_STRING, 'the salt').slice();
  const iterations = readPositive(kdf, 'the iteration count');
  const statedSize = kdf.next === INTEGER ? readPositive(kdf, 'the key length') : undefined;
  const hash = kdf.next === undefined ? 'SHA-1' : readChoice(kdf, 'the hash', HASHES)[0];
  kdf.end('the hash');
  const [size, cipher] = readChoice(scheme, 'the cipher', CIPHERS);
  scheme.end('the cipher');
  const iv = cipher.last(OCTET_STRING, 'the IV').slice();
  const ciphertext = file.last(OCTET_STRING, 'the encrypted key').slice();

  const keySize = Number(size);
  if ((statedSize ?? keySize) !== keySize) throw malformed("the key length is not the cipher's");
  if (iv.length !== BLOCK_SIZE) {
    throw malformed(`the IV must be ${BLOCK_SIZE} bytes, got ${iv.length}`);
  }
  if (ciphertext.length === 0 || ciphertext.length % BLOCK_SIZE) {
    throw malformed(`the encrypted key must be whole AES blocks, got ${ciphertext.length} bytes`);
  }
  if (iterations > MAX_ITERATIONS) {
    throw new RingkexError(
      'LIMIT_EXCEEDED',
      `a key file may ask for at most ${MAX_ITERATIONS} iterations of PBKDF2, got ${iterations}`,
    );
  }
  return { hash, salt, iterations, keySize, iv, ciphertext };
}

function positive(value: number): ArrayLike<number>[] {
  const digits = [value & 0xff];
  // A top bit in the first byte would make it negative.
  while ((value >>= 8) || digits[0]! >= 0x80) digits.unshift(value & 0xff);
  return element(INTEGER, digits);
}

export function writeEncrypted(key: EncryptedKey): OwnBytes {
  const identify = (oid: string, parameters: ArrayLike<number>[]) =>
    element(SEQUENCE, ...element(OID, encodeOid(oid)), ...parameters);
  const hash = identify(HASHES[key.hash]!, element(NULL));
  const salt = element(OCTET_STRING, key.salt);
  const kdf = identify(PBKDF2, element(SEQUENCE, ...salt, ...positive(key.iterations), ...hash));
  const cipher = identify(CIPHERS[key.keySize]!, element(OCTET_STRING, key.iv));
  const scheme = identify(PBES2, element(SEQUENCE, ...kdf, ...cipher));
  return concat(...element(SEQUENCE, ...scheme, ...element(OCTET_STRING, key.ciphertext)));
}
