/** Wraps a `Scheme` in the checks that every `Kem` shares. */
import { describe, expectBytes, sizeOf, tryBytes } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { refuseSurplus } from '../check/options.js';
import { INTERNALS, type Kind, expectSameInterface, internalsOf } from './copies.js';
import {
  describeKey,
  destroy,
  expectPrivateKey,
  expectPublicKey,
  isPublicKey,
  makeKeyPair,
  makePublicKey,
} from './key-objects.js';
import type { Scheme } from './scheme.js';
import type { Encapsulation, Kem } from './types.js';

const ROLES = {
  publicKey: 'public key',
  privateKey: 'private key',
  ciphertext: 'ciphertext',
  sharedSecret: 'shared secret',
} as const;
type Role = keyof typeof ROLES;

/** The common mistake that would give bytes of this wrong length, if there is one. */
function likelyMistake({ sizes }: Scheme, wanted: number, size: number): string {
  if (size === 0) return ' (an empty file, or an unset variable?)';
  const role = (Object.keys(ROLES) as Role[]).find((name) => sizes[name] === size);
  if (role) return ` (the size of a ${ROLES[role]})`;
  // Text may end in CR LF, and base64 in two characters of padding.
  if (size >= 2 * wanted && size <= 2 * wanted + 2) return ' (still in hex?)';
  if (size >= (4 * wanted) / 3 && size < (4 * wanted) / 3 + 5) return ' (still in base64?)';
  return ' (cut short, in a key file, or for another algorithm?)';
}

function refuseNonBytes(what: string, value: unknown): Uint8Array {
  const key = describeKey(value);
  if (key) throw new RingkexError('INVALID_TYPE', `${what} must be bytes, got ${key}`);
  return expectBytes(what, value);
}

function expectSized(scheme: Scheme, role: Role, value: unknown, otherSize?: number): Uint8Array {
  const bytes =
    tryBytes(value, ROLES[role]) ?? refuseNonBytes(`${scheme.name} ${ROLES[role]}`, value);
  const wanted = scheme.sizes[role];
  const size = sizeOf(bytes);
  if (size === wanted || size === otherSize) return bytes;
  const other = otherSize ? ` (or ${otherSize}, expanded)` : '';
  throw new RingkexError(
    'INVALID_LENGTH',
    `${scheme.name} ${ROLES[role]} must be ${wanted} bytes${other}, got ${size}${likelyMistake(scheme, wanted, size)}`,
  );
}

export function encapsulate(
  scheme: Scheme,
  publicKey: unknown,
  randomness?: Uint8Array,
): Encapsulation {
  if (
    typeof publicKey === 'string' ||
    (!isPublicKey(publicKey) && tryBytes(publicKey, ROLES.publicKey))
  ) {
    return scheme.encapsulateToBytes(expectSized(scheme, 'publicKey', publicKey), randomness);
  }
  const parts = expectPublicKey(publicKey, scheme);
  return parts.scheme.encapsulate(parts.state, randomness);
}

/**
 * The methods use no `this`, so they can be passed around on their own. `checkRawKey` may refuse
 * the bytes given to `importPrivateKey`. It is not asked about the content of a key file.
 */
export function createKem(scheme: Scheme, checkRawKey?: (bytes: Uint8Array) => void): Kem {
  Object.freeze(scheme);
  const kem: Kem = {
    name: scheme.name,
    sizes: Object.freeze(scheme.sizes),
    generateKeyPair() {
      refuseSurplus('generateKeyPair', arguments, 0);
      return makeKeyPair(kem, scheme, scheme.generate());
    },
    importPublicKey(bytes) {
      return makePublicKey(
        kem,
        scheme,
        scheme.importPublic(expectSized(scheme, 'publicKey', bytes)),
      );
    },
    importPrivateKey(bytes) {
      refuseSurplus('importPrivateKey', arguments, 1);
      if (!scheme.importPrivate) {
        throw new RingkexError(
          'INVALID_PARAMETER',
          `a ${scheme.name} private key works once and has no byte form`,
        );
      }
      const raw = expectSized(scheme, 'privateKey', bytes, scheme.expandedSize);
      checkRawKey?.(raw);
      return makeKeyPair(kem, scheme, scheme.importPrivate(raw)).privateKey;
    },
    encapsulate(publicKey) {
      refuseSurplus('encapsulate', arguments, 1);
      return encapsulate(scheme, publicKey);
    },
    decapsulate(privateKey, ciphertext) {
      refuseSurplus('decapsulate', arguments, 2);
      const parts = expectPrivateKey(privateKey, scheme);
      const bytes = expectSized(scheme, 'ciphertext', ciphertext);
      const secret = parts.scheme.decapsulate(parts.state, bytes);
      if (scheme.singleUse) destroy(parts);
      return secret;
    },
  };
  function internals(this: unknown, kind: Kind, version: unknown): Scheme | undefined {
    if (kind !== 'kem' || this !== kem) return undefined;
    expectSameInterface(version);
    return scheme;
  }
  return Object.freeze(Object.defineProperty(kem, INTERNALS, { value: internals }));
}

/** The scheme behind a `Kem` of this copy of the package, or of another. */
export function schemeOf(kem: unknown): Scheme {
  const scheme = internalsOf<Scheme>('kem', kem);
  if (scheme) return scheme;
  throw new RingkexError(
    'INVALID_TYPE',
    `expected a Kem such as xwing or mlkem768, got ${describeKey(kem) ?? describe(kem)}`,
  );
}
