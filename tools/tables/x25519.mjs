/** Prints core-c/x25519/base_table.h, the multiples of the base point. */

const [COMBS, TEETH, SPACING] = [3, 5, 17];

const P = 2n ** 255n - 19n;
const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

/** @typedef {[x: bigint, y: bigint, z: bigint]} Point */

/** @type {(a: bigint, modulus?: bigint) => bigint} */
const mod = (a, modulus = P) => ((a % modulus) + modulus) % modulus;

/** @type {(a: bigint, exponent: bigint, modulus?: bigint) => bigint} */
function power(a, exponent, modulus = P) {
  if (exponent === 0n) return 1n;
  return mod(power(mod(a * a, modulus), exponent / 2n, modulus) * a ** (exponent % 2n), modulus);
}

/** @type {(a: bigint, b: bigint, prime?: bigint) => bigint} */
const divide = (a, b, prime = P) => mod(a * power(b, prime - 2n, prime), prime);

const D = divide(-121665n, 121666n);

/** The Edwards point with u = 9 (RFC 7748, section 4.1). @type {Point} */
const BASE = [
  15112221349535400772501151409588531511454012693041857206046113283949847762202n,
  divide(4n, 5n),
  1n,
];

/** @type {(a: Point, b: Point) => Point} */
function add([x1, y1, z1], [x2, y2, z2]) {
  const z = mod(z1 * z2);
  const twist = mod(D * x1 * x2 * y1 * y2);
  const [plus, minus] = [z * z + twist, z * z - twist];
  return [
    mod(z * (x1 * y2 + y1 * x2) * minus),
    mod(z * (y1 * y2 + x1 * x2) * plus),
    mod(plus * minus),
  ];
}

/** The affine point (numerator / denominator) B. @type {(numerator: bigint, denominator: bigint) => [bigint, bigint]} */
function multiple(numerator, denominator) {
  /** @type {Point} */
  let sum = [0n, 1n, 1n];
  for (const bit of divide(numerator, denominator, ORDER).toString(2)) {
    sum = add(sum, sum);
    if (bit === '1') sum = add(sum, BASE);
  }
  return [divide(sum[0], sum[2]), divide(sum[1], sum[2])];
}

/** @type {(elements: bigint[]) => string} */
const rows = (elements) =>
  elements
    .map((element) => {
      const words = [0n, 64n, 128n, 192n].map((shift) => BigInt.asUintN(64, element >> shift));
      return `    ${words.map((word) => `0x${word.toString(16).padStart(16, '0')},`).join(' ')}`;
    })
    .join('\n');

/** @type {(comb: number, index: number) => bigint[]} */
function entry(comb, index) {
  let sum = 0n;
  for (let tooth = 0; tooth < TEETH; tooth++) {
    const sign = tooth === TEETH - 1 || (index >> tooth) & 1 ? 1n : -1n;
    sum += sign << BigInt((comb * TEETH + tooth) * SPACING);
  }
  const [x, y] = multiple(sum, 2n);
  return [divide(y + x, 2n), divide(y - x, 2n), mod(D * x * y)];
}

const entries = 2 ** (TEETH - 1);
const [x, y] = multiple(2n ** BigInt(COMBS * TEETH * SPACING) - 1n, 2n ** BigInt(SPACING));
const combs = Array.from({ length: COMBS }, (_, comb) =>
  rows(Array.from({ length: entries }, (_, index) => entry(comb, index)).flat()),
);
console.log(`/* Written by tools/tables/x25519.mjs. B is the base point. Each row is one element mod p. */
#include "../base.h"

enum { COMBS = ${COMBS}, COMB_TEETH = ${TEETH}, COMB_SPACING = ${SPACING}, COMB_ENTRIES = ${entries} };

/* clang-format off */

/* Y, X, Z and T of (2^(COMBS * COMB_TEETH * COMB_SPACING) - 1) / 2^COMB_SPACING * B. */
static const uint64_t BASE_START[16] = {
${rows([y, x, 1n, mod(x * y)])}
};

/* Entry j of comb c is (y + x)/2, (y - x)/2 and d x y of the sum over the teeth i of
 * +-2^((c * COMB_TEETH + i) * COMB_SPACING) * B/2, with + for the last and where j has bit i. */
static const uint64_t BASE_COMBS[COMBS][COMB_ENTRIES * 12] RK_ALIGNED = {{
${combs.join('\n}, {\n')}
}};`);
