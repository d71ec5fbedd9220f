/** The algorithms that have key files, and what every reader returns or throws. */
import { RingkexError } from '../check/errors.js';
import { schemeOf } from '../kem/kem.js';
import { mlkem512, mlkem768, mlkem1024 } from '../kem/mlkem.js';
import type { Scheme } from '../kem/scheme.js';
import type { Kem } from '../kem/types.js';
import { xwing } from '../kem/xwing.js';

export type KeyType = 'public' | 'private';

export interface Algorithm {
  readonly kem: Kem;
  /** Absent if there is no SPKI or PKCS#8 for it. */
  readonly oid?: string;
  /** WebCrypto's `alg`, which we write, then any earlier name, which we also read. */
  readonly jwkNames: readonly [string, ...string[]];
  /** X-Wing's PKCS#8 is the seed and nothing else; ML-KEM's is a choice of three tagged forms. */
  readonly bareSeed?: boolean;
}

export const ALGORITHMS: readonly Algorithm[] = [
  { kem: mlkem512, oid: '2.16.840.1.101.3.4.4.1', jwkNames: ['ML-KEM-512', 'MLKEM512'] },
  { kem: mlkem768, oid: '2.16.840.1.101.3.4.4.2', jwkNames: ['ML-KEM-768', 'MLKEM768'] },
  { kem: mlkem1024, oid: '2.16.840.1.101.3.4.4.3', jwkNames: ['ML-KEM-1024', 'MLKEM1024'] },
  {
    kem: xwing,
    oid: '1.3.6.1.4.1.62253.25722',
    jwkNames: ['MLKEM768-X25519', 'X-Wing'],
    bareSeed: true,
  },
];

/** These have only JWKs. Their `Kem` comes from the caller, so their code stays out of this entry. */
export const NIST_HYBRIDS: readonly string[] = ['MLKEM768-P256', 'MLKEM1024-P384'];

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

/** The algorithm of a scheme, with the caller's `kem` for it, which may be another copy's. */
export function algorithmOf({ name }: Scheme, kem: Kem): Algorithm {
  const algorithm = ALGORITHMS.find((known) => known.kem.name === name);
  if (algorithm) return { ...algorithm, kem };
  if (NIST_HYBRIDS.includes(name)) return { kem, jwkNames: [name] };
  throw new RingkexError(
    'WRONG_ALGORITHM',
    `key files are defined for ML-KEM and its hybrids, not for ${name}, which is no standard`,
  );
}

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
