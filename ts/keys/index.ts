/** Key files: PEM, DER and JWK, for ML-KEM and X-Wing. */
import type { Bytes } from '../check/bytes.js';
import { wipeAfter } from '../concat.js';
import { RingkexError } from '../check/errors.js';
import { codecCore } from '../generated/codec.js';
import { schemeOf } from '../kem/kem.js';
import { expectPrivateKey, expectPublicKey } from '../kem/key-objects.js';
import type { Kem, PrivateKey, PublicKey } from '../kem/types.js';
import { type KeyMaterial, type KeyType, algorithmOf, malformed } from './algorithms.js';
import { type Jwk, writeJwk } from './jwk.js';
import { writePem } from './pem.js';
import { writePkcs8, writeSpki } from './pkix.js';
import { readKey } from './read.js';
import { expectOneOf, expectOptions, refuseExtra } from '../check/options.js';

export type { Jwk };

/** The content of a key file, or a parsed JWK: ours, or one typed as WebCrypto's or Node's. */
export type KeyData = string | Bytes | Jwk | { kty?: string | undefined };

export interface ImportOptions {
  /** Makes a key of any other algorithm `WRONG_ALGORITHM`. */
  kem?: Kem | undefined;
}

const FORMATS = ['pem', 'der', 'jwk'] as const;

/** PEM and DER are SPKI. */
export function exportPublicKey(key: PublicKey, format: 'pem'): string;
export function exportPublicKey(key: PublicKey, format: 'der'): Uint8Array<ArrayBuffer>;
export function exportPublicKey(key: PublicKey, format: 'jwk'): Jwk;
export function exportPublicKey(
  key: PublicKey,
  format: 'pem' | 'der' | 'jwk',
): string | Uint8Array<ArrayBuffer> | Jwk;
export function exportPublicKey(key: PublicKey, format: string) {
  refuseExtra('exportPublicKey', arguments, 2);
  const { scheme, state } = expectPublicKey(key);
  const algorithm = algorithmOf(scheme);
  expectOneOf('format', format, FORMATS);
  const bytes = scheme.exportPublic(state);
  if (format === 'jwk') return writeJwk(algorithm, bytes);
  const der = writeSpki(algorithm, bytes);
  return format === 'der' ? der : writePem('public', der);
}

/**
 * PEM and DER are unencrypted PKCS#8, holding the seed, or the expanded key if there is no seed.
 * `'expanded'` is ML-KEM's raw decapsulation key. Only the byte formats can be wiped after use.
 */
export function exportPrivateKey(key: PrivateKey, format: 'pem'): string;
export function exportPrivateKey(
  key: PrivateKey,
  format: 'der' | 'expanded',
): Uint8Array<ArrayBuffer>;
export function exportPrivateKey(key: PrivateKey, format: 'jwk'): Jwk;
export function exportPrivateKey(
  key: PrivateKey,
  format: 'pem' | 'der' | 'jwk' | 'expanded',
): string | Uint8Array<ArrayBuffer> | Jwk;
export function exportPrivateKey(key: PrivateKey, format: string) {
  refuseExtra('exportPrivateKey', arguments, 2);
  const { scheme, state } = expectPrivateKey(key);
  const algorithm = algorithmOf(scheme);
  expectOneOf('format', format, [...FORMATS, 'expanded']);
  if (format === 'expanded') {
    if (scheme.exportExpanded) return scheme.exportExpanded(state);
    throw new RingkexError(
      'INVALID_PARAMETER',
      `only ML-KEM has an expanded form; for the ${scheme.name} seed, call toBytes()`,
    );
  }
  if (format === 'jwk' && state.seedless) {
    throw new RingkexError(
      'INVALID_PARAMETER',
      "a JWK holds the seed, and this key was imported without one: export it as 'pem', 'der' or 'expanded'",
    );
  }
  return wipeAfter(scheme.exportPrivate!(state), (bytes) => {
    if (format === 'jwk') return writeJwk(algorithm, scheme.exportPublic(state.publicState), bytes);
    const der = writePkcs8(algorithm, bytes, state.seedless ? 'expanded' : 'seed');
    return format === 'der' ? der : wipeAfter(der, () => writePem('private', der));
  });
}

function importKey<Key>(
  type: KeyType,
  data: unknown,
  options: unknown,
  make: (material: KeyMaterial) => Key,
): Key {
  if (typeof (options as Kem | undefined)?.encapsulate === 'function') {
    throw new RingkexError('INVALID_TYPE', 'options must be an object such as { kem }, got a Kem');
  }
  const { kem } = expectOptions('importing a key', options, ['kem']);
  const expected = kem === undefined ? undefined : algorithmOf(schemeOf(kem));
  const material = readKey(data, type, expected);
  try {
    if (expected && material.algorithm !== expected) {
      throw new RingkexError(
        'WRONG_ALGORITHM',
        `expected a key for ${expected.kem.name}, got one for ${material.algorithm.kem.name}`,
      );
    }
    return make(material);
  } finally {
    material.seed?.fill(0);
    material.expanded?.fill(0);
  }
}

/** Reads SPKI, as PEM or DER, or a JWK. The format and the algorithm are detected. */
export function importPublicKey(data: KeyData, options?: ImportOptions): PublicKey {
  refuseExtra('importPublicKey', arguments, 2);
  return importKey('public', data, options, ({ algorithm, publicKey }) =>
    algorithm.kem.importPublicKey(publicKey!),
  );
}

/**
 * Reads unencrypted PKCS#8, as PEM or DER, or a JWK. The format and the algorithm are detected.
 * Whatever the file holds besides the seed must be what the seed gives.
 */
export function importPrivateKey(data: KeyData, options?: ImportOptions): PrivateKey {
  refuseExtra('importPrivateKey', arguments, 2);
  return importKey('private', data, options, ({ algorithm, seed, expanded, publicKey }) => {
    const key = algorithm.kem.importPrivateKey((seed ?? expanded)!);
    const expectSame = (what: string, stated: Uint8Array, derived: Uint8Array<ArrayBuffer>) => {
      if (wipeAfter(derived, () => codecCore().compareBytes(stated.length, stated, derived))) {
        throw malformed(`the key is inconsistent: ${what} (damaged, or mixed from two keys)`);
      }
    };
    try {
      if (seed && expanded) {
        expectSame(
          'its seed does not give its expanded key',
          expanded,
          exportPrivateKey(key, 'expanded'),
        );
      }
      if (publicKey) {
        expectSame(
          'its public part does not match its private part',
          publicKey,
          key.publicKey.toBytes(),
        );
      }
      return key;
    } catch (error) {
      key.destroy();
      throw error;
    }
  });
}
