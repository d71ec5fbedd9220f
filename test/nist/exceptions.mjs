/** The scalars for which the last addition of core-c/nist/multiply.h adds a point to itself. */
import { mod } from '../../tools/tables/nist-curves.mjs';
import { COMB_TEETH } from '../../tools/tables/nist-layouts.mjs';

export const WINDOW = 5;

export const range = (length) => Array.from({ length }, (_, i) => i);
export const power = (exponent) => 1n << BigInt(exponent);

/** The digits that the combs take at offset 0. */
export const teethOf = ({ bits }, { spacing }) => range(bits / spacing).map((i) => i * spacing);

/** The scalar must be twice the last term, modulo n, and must be recoded to end in that term. */
function doublings({ bits, n }, digits) {
  function lastTerm(scalar) {
    const signs = (scalar - (scalar % 2n ? 0n : n) + power(bits)) / 2n;
    return digits.reduce((sum, i) => sum + (signs & power(i) ? power(i) : -power(i)), 0n);
  }
  return digits
    .reduce((terms, i) => terms.flatMap((term) => [term - power(i), term + power(i)]), [0n])
    .flatMap((term) => [mod(2n * term, n), mod(2n * term, n) + n])
    .filter((scalar) => scalar < power(bits) && mod(scalar - 2n * lastTerm(scalar), n) === 0n);
}

export const windowDoublings = (curve) => doublings(curve, range(WINDOW));

export function combDoublings(curve, layout) {
  const teeth = teethOf(curve, layout);
  return doublings(curve, teeth.slice(COMB_TEETH * Math.floor((teeth.length - 1) / COMB_TEETH)));
}
