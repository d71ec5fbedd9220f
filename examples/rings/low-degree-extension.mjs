/** A low-degree extension over BabyBear, as in a STARK: from a polynomial's values to more of them. */
import { createRing } from 'ringkex/poly';

export const q = 15 * 2 ** 27 + 1;

/** It generates the whole multiplicative group, so it lies in no subgroup of roots. */
export const SHIFT = 31;

/**
 * `extend` takes the values at w^0 to w^(n-1), where w = root^blowup, and gives those at
 * SHIFT * root^j, for j below n * blowup. Both sizes are powers of two.
 * @type {(n: number, blowup: number) => { root: number, extend: (values: Uint32Array) => Uint32Array }}
 */
export function createExtension(n, blowup) {
  const large = createRing({ n: n * blowup, q, modulo: 'x^n-1' });
  const { root = 1 } = large;
  const small = createRing({ n, q, modulo: 'x^n-1' });
  const shifts = new Uint32Array(n);
  for (let i = 0, power = 1; i < n; i++, power = (power * SHIFT) % q) shifts[i] = power;
  return { root, extend: (values) => large.ntt(small.pointwise(small.intt(values), shifts)) };
}
