/** Prints core-c/x25519/base_table.h, the curve's constants and the multiples of its base point. */

const [COMBS, TEETH, SPACING] = [3, 5, 17];

const P = 2n ** 255n - 19n;

/** @typedef {[x: bigint, y: bigint, z: bigint]} Point */

/** @type {(a: bigint) => bigint} */
const mod = (a) => ((a % P) + P) % P;

/** @type {(a: bigint, exponent: bigint) => bigint} */
function power(a, exponent) {
  if (exponent === 0n) return 1n;
  return mod(power(mod(a * a), exponent / 2n) * a ** (exponent % 2n));
}

/** @type {(a: bigint, b: bigint) => bigint} */
const divide = (a, b) => mod(a * power(b, P - 2n));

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

/** The table's entry for a positive multiple of B. @type {(factor: bigint) => bigint[]} */
function entryOf(factor) {
  /** @type {Point} */
  let sum = [0n, 1n, 1n];
  for (const bit of factor.toString(2)) {
    sum = add(sum, sum);
    if (bit === '1') sum = add(sum, BASE);
  }
  const [x, y] = [divide(sum[0], sum[2]), divide(sum[1], sum[2])];
  return [divide(y + x, 2n), divide(y - x, 2n), mod(D * x * y)];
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
  return entryOf(sum);
}

/** @type {(name: string, formula: string, value: bigint) => string} */
const constant = (name, formula, value) => `/* ${formula} */
#define ${name} (const uint8_t *)${name}_WORDS
static const uint64_t ${name}_WORDS[4] = {
${rows([value])}
};`;

const entries = 2 ** (TEETH - 1);
const combs = Array.from({ length: COMBS }, (_, comb) =>
  rows(Array.from({ length: entries }, (_, index) => entry(comb, index)).flat()),
);
console.log(`/* Written by tools/tables/x25519.mjs. Each row is one element mod p. */
#include "../base.h"

enum { COMBS = ${COMBS}, COMB_TEETH = ${TEETH}, COMB_SPACING = ${SPACING}, COMB_ENTRIES = ${entries} };

/* clang-format off */

${constant('MINUS_ONE', 'p - 1', P - 1n)}

${constant('HALF', '(p + 1) / 2', (P + 1n) / 2n)}

${constant('ROOT_OF_MINUS_ONE', '2^((p - 1) / 4)', power(2n, (P - 1n) / 4n))}

${constant('EDWARDS_D', '-121665 / 121666', D)}

/* The comb_table of comb.h for the base point. */
static const uint64_t BASE_TABLE[(1 + COMBS * COMB_ENTRIES) * 12] RK_ALIGNED = {
${[rows(entryOf(1n)), ...combs].join('\n\n')}
};`);
