/** Key objects. Their state is in private fields, which no logging or inspection reaches. */
import { describe, isObject, tryBytes } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { refuseSurplus } from '../check/options.js';
import {
  INTERNALS,
  type Kind,
  describeLookalike,
  expectSameInterface,
  internalsOf,
} from './copies.js';
import type { KeyState, Scheme } from './scheme.js';
import type { Kem, KeyPair, PrivateKey, PublicKey } from './types.js';

/** Only this `scheme` can read this `state`: the key may be another copy's, on another backend. */
export interface PublicParts {
  readonly scheme: Scheme;
  readonly state: Uint8Array;
}

export interface PrivateParts {
  readonly scheme: Scheme;
  readonly state: KeyState;
  destroyed: boolean;
}

export const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');

// Only this file holds the token, so `new key.constructor(...)` cannot make a key.
const token = {};
function guard(given: object): void {
  if (given !== token) throw new RingkexError('INVALID_TYPE', 'keys come from a Kem, not from new');
}

/** `structuredClone` fails at the first property that it cannot copy, and quotes it: this one. */
const UNCLONEABLE = /* @__PURE__ */ Symbol.for('a ringkex key object: send key.toBytes() instead');

class KemPublicKey implements PublicKey {
  readonly type = 'public';
  readonly uncloneable: symbol = UNCLONEABLE;
  readonly kem: Kem;
  readonly #parts: PublicParts;

  static partsOf(value: unknown): PublicParts | undefined {
    return isObject(value) && #parts in value ? value.#parts : undefined;
  }

  constructor(given: object, kem: Kem, parts: PublicParts) {
    guard(given);
    this.kem = kem;
    this.#parts = parts;
    // A program may pass a private key to `publicKey.kem`, so that must not be replaced.
    Object.freeze(this);
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    const { scheme, state } = expectPublicKey(this);
    return scheme.exportPublic(state);
  }

  equals(other: PublicKey): boolean {
    const [a, b] = [expectPublicKey(this), expectPublicKey(other)];
    if (a.scheme.name !== b.scheme.name) return false;
    const bytes = b.scheme.exportPublic(b.state);
    return a.scheme.exportPublic(a.state).every((byte, i) => byte === bytes[i]);
  }

  /** The state is copied, since the private key decapsulates with the original. */
  [INTERNALS](kind: Kind, version: unknown): PublicParts | undefined {
    const parts = KemPublicKey.partsOf(this);
    if (kind !== 'public' || !parts) return undefined;
    expectSameInterface(version);
    return { scheme: parts.scheme, state: parts.state.slice() };
  }
}

class KemPrivateKey implements PrivateKey {
  readonly type = 'private';
  readonly uncloneable: symbol = UNCLONEABLE;
  readonly kem: Kem;
  readonly publicKey: PublicKey;
  readonly #parts: PrivateParts;

  static partsOf(value: unknown): PrivateParts | undefined {
    return isObject(value) && #parts in value ? value.#parts : undefined;
  }

  constructor(given: object, publicKey: PublicKey, parts: PrivateParts) {
    guard(given);
    this.kem = publicKey.kem;
    this.publicKey = publicKey;
    this.#parts = parts;
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    refuseSurplus('toBytes', arguments, 0);
    const { scheme, state } = expectPrivateKey(this);
    if (scheme.exportPrivate) return scheme.exportPrivate(state);
    throw new RingkexError(
      'INVALID_PARAMETER',
      `a ${scheme.name} private key works once and has no byte form`,
    );
  }

  destroy(): void {
    destroy(privateParts(this) ?? refuse('private', this));
  }

  [dispose](): void {
    this.destroy();
  }

  [INTERNALS](kind: Kind, version: unknown): PrivateParts | undefined {
    const parts = KemPrivateKey.partsOf(this);
    if (kind !== 'private' || !parts) return undefined;
    expectSameInterface(version);
    return parts;
  }
}

// Any public key leads to both classes, and a replaced method would see every private key.
for (const keyClass of [KemPublicKey, KemPrivateKey])
  Object.freeze(Object.freeze(keyClass).prototype);

/** Another copy's public key is asked once, since X-Wing keeps its table with the state. */
const foreignPublicParts = /* @__PURE__ */ new WeakMap<object, PublicParts>();

function publicParts(value: unknown): PublicParts | undefined {
  const known = KemPublicKey.partsOf(value) ?? foreignPublicParts.get(value as object);
  if (known) return known;
  const parts = internalsOf<PublicParts>('public', value);
  if (parts) foreignPublicParts.set(value as object, parts);
  return parts;
}

const privateParts = (value: unknown): PrivateParts | undefined =>
  KemPrivateKey.partsOf(value) ?? internalsOf<PrivateParts>('private', value);

export function makePublicKey(kem: Kem, scheme: Scheme, state: Uint8Array): PublicKey {
  return new KemPublicKey(token, kem, { scheme, state });
}

export function makeKeyPair(kem: Kem, scheme: Scheme, state: KeyState): KeyPair {
  const publicKey = makePublicKey(kem, scheme, state.publicState);
  const privateKey = new KemPrivateKey(token, publicKey, { scheme, state, destroyed: false });
  return { publicKey, privateKey };
}

export function destroy(parts: PrivateParts): void {
  parts.state.privateState.fill(0);
  parts.destroyed = true;
}

/** Names a value that is a key, a `Kem` or an object that looks like one, for a message. */
export function describeKey(value: unknown): string | undefined {
  if (publicParts(value)) return 'a public key';
  if (privateParts(value)) return 'a private key';
  return internalsOf('kem', value) ? 'a Kem' : describeLookalike(value);
}

function refuse(type: 'public' | 'private', value: unknown): never {
  let got = describeKey(value) ?? describe(value);
  if (privateParts(value)) got += ' (pass its publicKey)';
  else if (tryBytes(value)) got = `bytes (import them first, and check the order of the arguments)`;
  else if (isObject(value) && 'privateKey' in value) got = `a key pair (pass its ${type}Key)`;
  throw new RingkexError('INVALID_TYPE', `expected a ${type} key, got ${got}`);
}

function expectScheme(actual: Scheme, expected: Scheme | undefined): void {
  if (expected && actual !== expected && actual.name !== expected.name) {
    throw new RingkexError(
      'WRONG_ALGORITHM',
      `expected a key for ${expected.name}, got one for ${actual.name} (use key.kem)`,
    );
  }
}

/** The parts of a genuine public key: of any algorithm, or of that of `scheme`. */
export function expectPublicKey(value: unknown, scheme?: Scheme): PublicParts {
  const parts = publicParts(value) ?? refuse('public', value);
  expectScheme(parts.scheme, scheme);
  return parts;
}

/** The parts of a genuine private key that has not been destroyed. */
export function expectPrivateKey(value: unknown, scheme?: Scheme): PrivateParts {
  const parts = privateParts(value) ?? refuse('private', value);
  expectScheme(parts.scheme, scheme);
  if (parts.destroyed) {
    const how = parts.scheme.singleUse ? 'used or destroyed; each works once' : 'destroyed';
    throw new RingkexError('DESTROYED', `this ${parts.scheme.name} private key has been ${how}`);
  }
  return parts;
}

export function isPublicKey(value: unknown): value is PublicKey {
  return publicParts(value) !== undefined;
}
