/** The algorithms that have key files, and what every reader returns or throws. */
import { RingkexError } from '../check/errors.js';
import { IDENTIFIERS, type Identifiers } from '../kem/identifiers.js';
import { schemeOf } from '../kem/kem.js';
import { mlkem512, mlkem768, mlkem1024 } from '../kem/mlkem.js';
import type { Kem } from '../kem/types.js';
import { xwing } from '../kem/xwing.js';

export type KeyType = 'public' | 'private';

export interface Algorithm extends Identifiers {
  readonly kem: Kem;
}

/** The `Kem` of a NIST-curve hybrid comes from the caller, so its code stays out of this entry. */
export const ALGORITHMS: readonly Algorithm[] = [mlkem512, mlkem768, mlkem1024, xwing].map(
  algorithmOf,
);

/** The parts that a file holds, of the right lengths, in arrays that the receiver must wipe. */
export interface KeyMaterial {
  algorithm: Algorithm;
  publicKey?: Uint8Array | undefined;
  seed?: Uint8Array | undefined;
  expanded?: Uint8Array | undefined;
}

export type Part = 'public key' | 'seed' | 'expanded key';

export function sizeOfPart({ kem }: Algorithm, part: Part): number | undefined {
  if (part === 'expanded key') return schemeOf(kem).expandedSize;
  return part === 'seed' ? kem.sizes.privateKey : kem.sizes.publicKey;
}

export function expectSize(algorithm: Algorithm, part: Part, size: number): void {
  const wanted = sizeOfPart(algorithm, part);
  if (size === wanted) return;
  throw new RingkexError(
    'INVALID_LENGTH',
    `the ${algorithm.kem.name} ${part} in a key file must be ${wanted} bytes, got ${size}`,
  );
}

/** `kem` may be another copy's. */
export function algorithmOf(kem: Kem): Algorithm {
  const { name } = schemeOf(kem);
  const identifiers = IDENTIFIERS[name];
  if (identifiers) return { ...identifiers, kem };
  throw new RingkexError(
    'WRONG_ALGORITHM',
    `key files are defined for ML-KEM and its hybrids, not for ${name}, which is no standard`,
  );
}

export const HOW_TO_CONVERT =
  'openssl pkcs8 -topk8 -v2 aes-256-cbc converts an ML-KEM key, with OpenSSL 3.5 or later';

export const malformed = (message: string) => new RingkexError('INVALID_KEY', message);

export const otherAlgorithm = (got: string) =>
  new RingkexError('WRONG_ALGORITHM', `expected an X-Wing or ML-KEM key, got ${got}`);

export const otherType = (wanted: KeyType) =>
  new RingkexError(
    'INVALID_TYPE',
    wanted === 'private'
      ? 'expected a private key, got a public key'
      : 'expected a public key, got a private key (use importPrivateKey(data).publicKey)',
  );

export const certificate = () =>
  malformed('expected a private key, got a certificate, which holds only a public key');

export const encrypted = () =>
  malformed('the private key is encrypted: use importEncryptedPrivateKey(data, passphrase)');

export const notEncrypted = () =>
  malformed(
    'expected an encrypted private key, got a file that no passphrase protects (use importPrivateKey)',
  );

const MAX_INPUT = 2 ** 20;

export function expectSmall(size: number): void {
  if (size <= MAX_INPUT) return;
  throw new RingkexError(
    'LIMIT_EXCEEDED',
    `a key file must be at most ${MAX_INPUT} bytes, got ${size} (the wrong file?)`,
  );
}
