/** Making key objects from what a file holds. */
import type { Bytes } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOptions, refuseSurplus } from '../check/options.js';
import { wipeAfter } from '../concat.js';
import { codecCore } from '../generated/codec.js';
import { schemeOf } from '../kem/kem.js';
import { makeKeyPair } from '../kem/key-objects.js';
import type { Kem, PrivateKey, PublicKey } from '../kem/types.js';
import {
  type Algorithm,
  type KeyMaterial,
  type KeyType,
  algorithmOf,
  malformed,
} from './algorithms.js';
import { readCertificates } from './certificates.js';
import { exportPrivateKey } from './export.js';
import { type Jwk, readJwk, readJwkText } from './jwk.js';
import { readPem } from './pem.js';
import { readDer } from './pkix.js';
import { readFile } from './read.js';

/** The content of a key file, or a parsed JWK: ours, or one typed as WebCrypto's or Node's. */
export type KeyData = string | Bytes | Jwk | { kty?: string | undefined };

export interface ImportOptions {
  /** Makes a key of any other algorithm `WRONG_ALGORITHM`. A NIST-curve hybrid's JWK needs it. */
  kem?: Kem | undefined;
}

/** The algorithm that the options demand. Its `kem` is the caller's, which may be another copy's. */
export function expectedAlgorithm(options: unknown): Algorithm | undefined {
  if (typeof (options as Kem | undefined)?.encapsulate === 'function') {
    throw new RingkexError('INVALID_TYPE', 'options must be an object such as { kem }, got a Kem');
  }
  if ('passphrase' in Object(options)) {
    throw new RingkexError(
      'INVALID_PARAMETER',
      "'passphrase' is not an option: call importEncryptedPrivateKey(data, passphrase)",
    );
  }
  const { kem } = expectOptions('importing a key', options, ['kem']);
  return kem === undefined ? undefined : algorithmOf(kem as Kem);
}

/**
 * `expected` is used only for a JWK whose KEM is unnamed, or is not in `ALGORITHMS`. The caller
 * compares it with the result, through `kemFor`.
 */
function readKey(data: unknown, wanted: KeyType, expected: Algorithm | undefined): KeyMaterial {
  const der = (bytes: Uint8Array) => readDer(bytes, wanted);
  return readFile(data, {
    der,
    pem: (pem) => (wanted === 'public' && readCertificates(pem)) || readPem(pem, wanted, der),
    jwkText: (text) => readJwkText(text, wanted, expected),
    jwk: (jwk) => readJwk(jwk, wanted, expected),
  });
}

function kemFor(found: Algorithm, { kem }: Algorithm = found): Kem {
  if (found.kem.name === kem.name) return kem;
  throw new RingkexError(
    'WRONG_ALGORITHM',
    `expected a key for ${kem.name}, got one for ${found.kem.name}`,
  );
}

/**
 * Reads SPKI, as PEM or DER, or a JWK. The format and the algorithm are detected. If there is only
 * a certificate, its key is taken, and nothing about the certificate is verified.
 */
export function importPublicKey(data: KeyData, options?: ImportOptions): PublicKey {
  const expected = expectedAlgorithm(options);
  const { algorithm, publicKey } = readKey(data, 'public', expected);
  return kemFor(algorithm, expected).importPublicKey(publicKey!);
}

function expectSame(what: string, stated: Uint8Array, derived: Uint8Array<ArrayBuffer>): void {
  if (wipeAfter(derived, () => codecCore().compareBytes(stated.length, stated, derived))) {
    throw malformed(`the key is inconsistent: ${what} (damaged, or mixed from two keys)`);
  }
}

/** Checks that the parts belong together, and wipes them. */
export function makePrivateKey(material: KeyMaterial, expected: Algorithm | undefined): PrivateKey {
  const { algorithm, seed, expanded, publicKey } = material;
  let key: PrivateKey | undefined;
  try {
    const kem = kemFor(algorithm, expected);
    const scheme = schemeOf(kem);
    // A stored key must always open, even one whose seed kem.importPrivateKey would refuse.
    key = makeKeyPair(kem, scheme, scheme.importPrivate!((seed ?? expanded)!)).privateKey;
    if (seed && expanded) {
      const derived = exportPrivateKey(key, 'expanded');
      expectSame('its seed does not give its expanded key', expanded, derived);
    }
    if (publicKey) {
      const derived = key.publicKey.toBytes();
      expectSame('its public part does not match its private part', publicKey, derived);
    }
    return key;
  } catch (error) {
    key?.destroy();
    throw error;
  } finally {
    seed?.fill(0);
    expanded?.fill(0);
  }
}

/**
 * Reads unencrypted PKCS#8, as PEM or DER, or a JWK. The format and the algorithm are detected.
 * Whatever the file holds besides the seed must be what the seed gives.
 */
export function importPrivateKey(data: KeyData, options?: ImportOptions): PrivateKey {
  refuseSurplus('importPrivateKey', arguments, 2);
  const expected = expectedAlgorithm(options);
  return makePrivateKey(readKey(data, 'private', expected), expected);
}
