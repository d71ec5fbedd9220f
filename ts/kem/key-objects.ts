/** Key objects. Their state is in private fields, which no logging or inspection reaches. */
import { describe, tryBytes } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { refuseExtra } from '../check/options.js';
import type { KeyState, Scheme } from './scheme.js';
import type { Kem, KeyPair, PrivateKey, PublicKey } from './types.js';

export interface PublicParts {
  readonly scheme: Scheme;
  readonly state: Uint8Array;
}

export interface PrivateParts {
  readonly scheme: Scheme;
  readonly state: KeyState;
  destroyed: boolean;
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');

// Only this file holds the token, so `new key.constructor(...)` cannot make a key.
const token = {};
function guard(given: object): void {
  if (given !== token) throw new RingkexError('INVALID_TYPE', 'keys come from a Kem, not from new');
}

let publicParts: (value: unknown) => PublicParts | undefined;
let privateParts: (value: unknown) => PrivateParts | undefined;

class KemPublicKey implements PublicKey {
  readonly type = 'public';
  readonly kem: Kem;
  readonly #parts: PublicParts;

  static {
    publicParts = (value) => (isObject(value) && #parts in value ? value.#parts : undefined);
  }

  constructor(given: object, kem: Kem, parts: PublicParts) {
    guard(given);
    this.kem = kem;
    this.#parts = parts;
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    refuseExtra('toBytes', arguments, 0);
    const { scheme, state } = expectPublicKey(this);
    return scheme.exportPublic(state);
  }
}

class KemPrivateKey implements PrivateKey {
  readonly type = 'private';
  readonly kem: Kem;
  readonly publicKey: PublicKey;
  readonly #parts: PrivateParts;

  static {
    privateParts = (value) => (isObject(value) && #parts in value ? value.#parts : undefined);
  }

  constructor(given: object, publicKey: PublicKey, parts: PrivateParts) {
    guard(given);
    this.kem = publicKey.kem;
    this.publicKey = publicKey;
    this.#parts = parts;
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    refuseExtra('toBytes', arguments, 0);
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
}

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

function refuse(type: 'public' | 'private', value: unknown): never {
  let got = describe(value);
  if (publicParts(value)) got = 'a public key';
  else if (privateParts(value)) got = 'a private key (pass its publicKey)';
  else if (tryBytes(value)) got = `bytes (import them first, and check the order of the arguments)`;
  else if (isObject(value) && 'privateKey' in value) got = `a key pair (pass its ${type}Key)`;
  throw new RingkexError('INVALID_TYPE', `expected a ${type} key, got ${got}`);
}

function expectScheme(actual: Scheme, expected: Scheme | undefined): void {
  if (expected && actual !== expected) {
    throw new RingkexError(
      'WRONG_ALGORITHM',
      `expected a key for ${expected.name}, got one for ${actual.name} (use key.kem)`,
    );
  }
}

/** The parts of a genuine public key: of any algorithm, or of `scheme`. */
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
