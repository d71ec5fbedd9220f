/**
 * The ring arithmetic of verifying an ML-DSA signature (FIPS 204, Algorithm 8).
 *
 * @typedef {import('ringkex/poly').Polynomial} Polynomial
 * @typedef {import('ringkex/poly').Prepared} Prepared
 */
import { createHash } from 'node:crypto';
import { createRing } from 'ringkex/poly';

/** The standard samples its matrix already transformed, with this root and in this order. */
const ring = createRing({ n: 256, q: 8380417, modulo: 'x^n+1', root: 1753, order: 'bit-reversed' });

/** The low bits that a public key drops from t. */
const DROPPED_BITS = 13;

/** 256 numbers of 23 bits below q. All but 1 in 1024 are, so 400 candidates are plenty. @type {(seed: Uint8Array) => number[]} */
function sampleValues(seed) {
  const bytes = createHash('shake128', { outputLength: 1200 }).update(seed).digest();
  const candidates = Array.from({ length: 400 }, (_, i) => bytes.readUIntLE(3 * i, 3) & 0x7fffff);
  return candidates.filter((value) => value < ring.q).slice(0, ring.n);
}

/** The k x l matrix A of a public key's seed, ready for many signatures. @type {(rho: Uint8Array, k: number, l: number) => Prepared[][]} */
export const expandMatrix = (rho, k, l) =>
  Array.from({ length: k }, (_, row) =>
    Array.from({ length: l }, (_, column) =>
      ring.prepare(ring.intt(sampleValues(Uint8Array.of(...rho, column, row)))),
    ),
  );

/**
 * A*z - c*t1*2^13, from which the hints recover the signer's commitment.
 * @type {(A: Prepared[][], z: Polynomial[], c: Polynomial, t1: Polynomial[]) => Uint32Array[]}
 */
export function approximateCommitment(A, z, c, t1) {
  const factors = [...z, ring.scale(c, -(2 ** DROPPED_BITS))].map(ring.prepare);
  return A.map((row, i) => ring.dot([...row, ...t1.slice(i, i + 1)], factors));
}
