/** For test vectors only. A key or secret made here is no more secret than `randomness` is. */
import { type Bytes, expectBytes, sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { encapsulate, schemeOf } from '../kem/kem.js';
import { makeKeyPair } from '../kem/key-objects.js';
import type { Encapsulation, Kem, KeyPair, PublicKey } from '../kem/types.js';
import { refuseExtra } from '../check/options.js';

function expectRandomness(what: string, value: unknown, size: number): Uint8Array {
  const bytes = expectBytes(what, value);
  if (sizeOf(bytes) === size) return bytes;
  throw new RingkexError('INVALID_LENGTH', `${what} must be ${size} bytes, got ${sizeOf(bytes)}`);
}

/** `generateKeyPair` with chosen randomness: the seed, or `rho || z` for NewHope. */
export function generateKeyPairWith(kem: Kem, randomness: Bytes): KeyPair {
  refuseExtra('generateKeyPairWith', arguments, 2);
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
  refuseExtra('encapsulateWith', arguments, 3);
  const scheme = schemeOf(kem);
  const what = `${scheme.name} encapsulation randomness`;
  return encapsulate(
    scheme,
    publicKey,
    expectRandomness(what, randomness, scheme.encapsulationRandomness),
  );
}
