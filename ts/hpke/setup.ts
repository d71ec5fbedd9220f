/** From a key's algorithm and the caller's options to a checked cipher suite. */
import { expectBytes, isObject, sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import {
  HPKE_SHA256,
  HPKE_SHA384,
  HPKE_SHA512,
  HPKE_SHAKE128,
  HPKE_SHAKE256,
  HPKE_TURBOSHAKE128,
  HPKE_TURBOSHAKE256,
} from '../generated/hpke.facts.js';
import { IDENTIFIERS } from '../kem/identifiers.js';
import type { Scheme } from '../kem/scheme.js';
import { expectOneOf, expectOptions } from '../check/options.js';
import { EMPTY } from '../concat.js';
import { AEADS, type CipherSuite, customAead } from './aead.js';
import type { Aead } from './types.js';

export interface Suite {
  /** Its number in IANA's registry. */
  readonly kem: number;
  /** Its number in the core. */
  readonly kdf: number;
  readonly aead: CipherSuite;
}

/** The arrays are still the caller's, so that a refused call has copied nothing, secret or large. */
export interface Setup extends Suite {
  readonly info: Uint8Array;
  readonly psk: Uint8Array;
  readonly pskId: Uint8Array;
  readonly aad: Uint8Array;
}

const CONTEXT_OPTIONS = ['info', 'psk', 'pskId', 'kdf', 'aead'] as const;
const MESSAGE_OPTIONS = ['aad', 'info', 'psk', 'pskId', 'kdf', 'aead'] as const;
const MIN_PSK = 32;

export const HKDFS = {
  'HKDF-SHA256': HPKE_SHA256,
  'HKDF-SHA384': HPKE_SHA384,
  'HKDF-SHA512': HPKE_SHA512,
};

const KDFS = {
  ...HKDFS,
  SHAKE128: HPKE_SHAKE128,
  SHAKE256: HPKE_SHAKE256,
  TurboSHAKE128: HPKE_TURBOSHAKE128,
  TurboSHAKE256: HPKE_TURBOSHAKE256,
};

/** The same on every backend, and below the longest array that any engine makes. */
export const MAX_INPUT = 2 ** 30;

/** The longest plaintext, with a margin for `enc` and the tag. */
export const MAX_CIPHERTEXT = MAX_INPUT + 2 ** 16;

export function kemId({ name }: Scheme): number {
  const id = IDENTIFIERS[name]?.hpke;
  if (id) return id;
  throw new RingkexError(
    'WRONG_ALGORITHM',
    `HPKE is defined for ML-KEM and its hybrids, not for ${name}, which is no standard`,
  );
}

/** Checks that `value` is at most `limit` bytes, and returns it uncopied. */
export function expectUpTo(what: string, value: unknown, limit = MAX_INPUT): Uint8Array {
  const bytes = expectBytes(what, value);
  if (sizeOf(bytes) <= limit) return bytes;
  throw new RingkexError(
    'LIMIT_EXCEEDED',
    `${what} must be at most ${limit} bytes, got ${sizeOf(bytes)}`,
  );
}

export const optionalUpTo = (what: string, value: unknown, limit?: number): Uint8Array =>
  value === undefined ? EMPTY : expectUpTo(what, value, limit);

/** An empty key and name would mean base mode: an unset variable must not turn the PSK off. */
function checkPsk(psk: unknown, pskId: unknown): void {
  if (psk === undefined && pskId === undefined) return;
  if (psk === undefined || pskId === undefined) {
    throw new RingkexError(
      'INVALID_PARAMETER',
      `psk and pskId go together, got only ${psk === undefined ? 'pskId' : 'psk'}`,
    );
  }
  const size = sizeOf(expectBytes('psk', psk));
  if (size < MIN_PSK) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `psk must be at least ${MIN_PSK} random bytes, got ${size} (a password will not do)`,
    );
  }
  if (sizeOf(expectBytes('pskId', pskId)) === 0) {
    throw new RingkexError('INVALID_LENGTH', 'pskId must be at least 1 byte, got 0');
  }
}

const choose = <T>(what: string, table: Record<string, T>, name: unknown, orElse?: string): T =>
  table[expectOneOf(what, name, Object.keys(table), orElse)]!;

export const chooseKdf = (table: Record<string, number>, name: unknown): number =>
  name === undefined ? HPKE_SHA256 : choose('kdf', table, name);

export const chooseAead = (table: typeof AEADS, name: unknown, orElse?: string): CipherSuite =>
  name === undefined ? table['AES-256-GCM']! : choose('aead', table, name, orElse);

export function readOptions(
  scheme: Scheme,
  options: unknown,
  purpose: 'one message' | 'context',
): Setup {
  const kem = kemId(scheme);
  const given = expectOptions(
    'HPKE',
    options,
    purpose === 'context' ? CONTEXT_OPTIONS : MESSAGE_OPTIONS,
  );
  const { info, psk, pskId, aad, kdf: kdfName, aead: choice } = given;
  const kdf = chooseKdf(KDFS, kdfName);
  const aead = isObject(choice)
    ? customAead(choice as Aead)
    : chooseAead(AEADS, choice, ' or an Aead object');
  checkPsk(psk, pskId);
  // A sponge's key schedule gives the length of each input in two bytes.
  const limit = kdf >= HPKE_SHAKE128 ? 0xffff : MAX_INPUT;
  return {
    kem,
    kdf,
    aead,
    info: optionalUpTo('info', info, limit),
    pskId: optionalUpTo('pskId', pskId, limit),
    psk: optionalUpTo('psk', psk, limit),
    aad: optionalUpTo('aad', aad),
  };
}
