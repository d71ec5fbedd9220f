/** Products modulo x^n - x - 1, as in NTRU Prime: multiply with no wrap-around, then fold. */
import { convolve, createRing } from 'ringkex/poly';

/**
 * Gives a function that multiplies polynomials of up to n coefficients.
 * @type {(n: number, q: number) => (a: Int32Array, b: Int32Array) => Uint32Array}
 */
export function trinomialProduct(n, q) {
  // Sums do not depend on the ring's polynomial, so any ring of this size can add.
  const { add } = createRing({ n, q, modulo: 'x^n-1' });
  return (a, b) => {
    if (Math.max(a.length, b.length) > n) throw new RangeError(`at most ${n} coefficients`);
    const product = convolve(a, b, q);
    // x^n = x + 1, so the upper part comes down twice. It has degree n - 2, so one fold is enough.
    const [upper, shifted] = [product.subarray(n), new Uint32Array(n)];
    shifted.set(upper, 1);
    return add(add(product.subarray(0, n), upper), shifted);
  };
}
