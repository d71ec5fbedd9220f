/** Writing keys, unencrypted. */
import { describe, isObject } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOneOf, expectOptions, refuseSurplus } from '../check/options.js';
import { type OwnBytes, wipeAfter } from '../concat.js';
import { type PrivateParts, expectPrivateKey, expectPublicKey } from '../kem/key-objects.js';
import type { PrivateKey, PublicKey } from '../kem/types.js';
import { type Algorithm, algorithmOf } from './algorithms.js';
import { type Jwk, writeJwk } from './jwk.js';
import { writePem } from './pem.js';
import { writePkcs8, writeSpki } from './pkix.js';

export interface ExportOptions {
  /** What ML-KEM's PKCS#8 holds. The default is the seed, if the key has one. Java 25 needs 'expanded'. */
  form?: 'seed' | 'expanded' | 'both' | undefined;
}

const FORMS = ['seed', 'expanded', 'both'] as const;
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
  const { scheme, state } = expectPublicKey(key);
  const algorithm = algorithmOf(key.kem);
  expectOneOf('format', format, FORMATS);
  const bytes = scheme.exportPublic(state);
  if (format === 'jwk') return writeJwk(algorithm, bytes);
  const der = writeSpki(algorithm, bytes);
  return format === 'der' ? der : writePem('public', der);
}

/** The `form` among `exportPrivateKey`'s arguments. Anything else there may be a passphrase. */
function formIn(args: ArrayLike<unknown>): unknown {
  const options = args[2];
  try {
    refuseSurplus('exportPrivateKey', args, isObject(options) ? 3 : 2);
    return isObject(options)
      ? expectOptions('exportPrivateKey', options, ['form']).form
      : undefined;
  } catch (cause) {
    throw new RingkexError(
      'INVALID_TYPE',
      `exportPrivateKey takes only { form } after the format, and would ignore the rest, starting at ${describe(options)}. It never encrypts: for a passphrase, use exportEncryptedPrivateKey`,
      { cause },
    );
  }
}

function seedOf({ scheme, state }: PrivateParts, holder: string): OwnBytes {
  if (!state.seedless) return scheme.exportPrivate!(state);
  throw new RingkexError(
    'INVALID_PARAMETER',
    `${holder} holds the seed, and this key was imported without one: export it as 'pem', 'der' or 'expanded', with no form`,
  );
}

function expandedOf({ scheme, state }: PrivateParts): OwnBytes {
  if (scheme.exportExpanded) return scheme.exportExpanded(state);
  throw new RingkexError(
    'INVALID_PARAMETER',
    `only ML-KEM has an expanded form; for the ${scheme.name} seed, call toBytes()`,
  );
}

function pkcs8Of(parts: PrivateParts, algorithm: Algorithm, form: string): OwnBytes {
  let seed: OwnBytes | undefined;
  let expanded: OwnBytes | undefined;
  try {
    if (form !== 'expanded') seed = seedOf(parts, `the form '${form}'`);
    if (form !== 'seed') expanded = expandedOf(parts);
    return writePkcs8(algorithm, seed, expanded);
  } finally {
    seed?.fill(0);
    expanded?.fill(0);
  }
}

/**
 * PEM and DER are unencrypted PKCS#8, holding the seed, or the expanded key if there is no seed.
 * `'expanded'` is ML-KEM's raw decapsulation key. Only the byte formats can be wiped after use.
 */
export function exportPrivateKey(key: PrivateKey, format: 'pem', options?: ExportOptions): string;
export function exportPrivateKey(
  key: PrivateKey,
  format: 'der',
  options?: ExportOptions,
): Uint8Array<ArrayBuffer>;
export function exportPrivateKey(
  key: PrivateKey,
  format: 'der' | 'expanded',
): Uint8Array<ArrayBuffer>;
export function exportPrivateKey(key: PrivateKey, format: 'jwk'): Jwk;
export function exportPrivateKey(
  key: PrivateKey,
  format: 'pem' | 'der',
  options: ExportOptions | undefined,
): string | Uint8Array<ArrayBuffer>;
export function exportPrivateKey(
  key: PrivateKey,
  format: 'pem' | 'der' | 'jwk' | 'expanded',
): string | Uint8Array<ArrayBuffer> | Jwk;
export function exportPrivateKey(key: PrivateKey, format: string) {
  const form = formIn(arguments);
  const parts = expectPrivateKey(key);
  const { scheme, state } = parts;
  const algorithm = algorithmOf(key.kem);
  expectOneOf('format', format, [...FORMATS, 'expanded']);
  if (form !== undefined) {
    expectOneOf('form', form, FORMS);
    expectOneOf('with a form, format', format, ['pem', 'der']);
  }
  if (format === 'expanded') return expandedOf(parts);
  if (format === 'jwk') {
    return wipeAfter(seedOf(parts, 'a JWK'), (seed) =>
      writeJwk(algorithm, scheme.exportPublic(state.publicState), seed),
    );
  }
  const der = pkcs8Of(parts, algorithm, String(form ?? (state.seedless ? 'expanded' : 'seed')));
  return format === 'der' ? der : wipeAfter(der, () => writePem('private', der));
}
