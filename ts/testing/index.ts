/** For test vectors only. A key or secret made here is no more secret than `randomness` is. */
import { type Bytes, describe, expectBytes, sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { encapsulate, schemeOf } from '../kem/kem.js';
import { makeKeyPair } from '../kem/key-objects.js';
import type { Encapsulation, Kem, KeyPair, PublicKey } from '../kem/types.js';
import { startServer } from '../channel/accept.js';
import { startClient } from '../channel/connect.js';
import type { AcceptOptions, Channel, ConnectOptions, Transport } from '../channel/types.js';
import type { KemSource } from '../noise/handshake-state.js';
import { startHandshake } from '../noise/handshake.js';
import type { Handshake, HandshakeOptions } from '../noise/types.js';

function expectRandomness(what: string, value: unknown, size: number): Uint8Array {
  const bytes = expectBytes(what, value);
  if (sizeOf(bytes) === size) return bytes;
  throw new RingkexError('INVALID_LENGTH', `${what} must be ${size} bytes, got ${sizeOf(bytes)}`);
}

/** `generateKeyPair` with chosen randomness: the seed, or `rho || z` for NewHope. */
export function generateKeyPairWith(kem: Kem, randomness: Bytes): KeyPair {
  const scheme = schemeOf(kem);
  const what = `${scheme.name} key randomness`;
  return makeKeyPair(
    kem,
    scheme,
    scheme.generate(expectRandomness(what, randomness, scheme.keyRandomness)),
  );
}

/** `encapsulate` with chosen randomness. */
export function encapsulateWith(
  kem: Kem,
  publicKey: PublicKey | Bytes,
  randomness: Bytes,
): Encapsulation {
  const scheme = schemeOf(kem);
  const what = `${scheme.name} encapsulation randomness`;
  return encapsulate(
    scheme,
    publicKey,
    expectRandomness(what, randomness, scheme.encapsulationRandomness),
  );
}

/** Makes a KEM take the items of `randomness` in turn, for each key pair and each encapsulation. */
function drawingFrom(randomness: readonly Bytes[]): KemSource {
  if (!Array.isArray(randomness)) {
    throw new RingkexError(
      'INVALID_TYPE',
      `a handshake's randomness must be an array of bytes, got ${describe(randomness)}`,
    );
  }
  const left: Bytes[] = [...randomness];
  function next(): Bytes {
    if (left.length > 0) return left.shift()!;
    throw new RingkexError(
      'INVALID_LENGTH',
      `this handshake needs more than ${randomness.length} item(s) of randomness`,
    );
  }
  return (kem) => ({
    ...kem,
    generateKeyPair: () => generateKeyPairWith(kem, next()),
    encapsulate: (publicKey) => encapsulateWith(kem, publicKey, next()),
  });
}

/**
 * `createHandshake` with chosen randomness: an item for each `e`, `ekem` and `skem` that this side
 * writes, in their order.
 */
export function createHandshakeWith(
  options: HandshakeOptions,
  randomness: readonly Bytes[],
): Handshake {
  return startHandshake(options, drawingFrom(randomness));
}

/** `connect` with chosen randomness, for `skem` and then `e`. */
export async function connectWith(
  transport: Transport,
  options: ConnectOptions,
  randomness: readonly Bytes[],
): Promise<Channel> {
  return startClient([transport, options], drawingFrom(randomness));
}

/** `accept` with chosen randomness, for `ekem` and, with `authorize`, then `skem`. */
export async function acceptWith(
  transport: Transport,
  options: AcceptOptions,
  randomness: readonly Bytes[],
): Promise<Channel> {
  return startServer([transport, options], drawingFrom(randomness));
}
