/** Falcon's public key, h = g/f, from the short polynomials of its private key. */
import { RingkexError, createRing } from 'ringkex/poly';

/**
 * Undefined if f has no inverse: key generation then draws another.
 * @type {(f: Int8Array, g: Int8Array) => Uint32Array | undefined}
 */
export function publicKeyOf(f, g) {
  const ring = createRing({ n: f.length, q: 12289, modulo: 'x^n+1' });
  try {
    // The product overwrites 1/f, which is as secret as f.
    const inverse = ring.inverse(f);
    return ring.multiply(g, inverse, inverse);
  } catch (error) {
    if (error instanceof RingkexError && error.code === 'NOT_INVERTIBLE') return undefined;
    throw error;
  }
}
