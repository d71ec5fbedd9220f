/** Prints core-c/mlkem/tables.c. The layouts are described in tables.h. */
import { GATHER } from './gather.mjs';

const Q = 3329;
const ZETA = 17;

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
/** @type {(base: number, exponent: number) => number} */
const power = (base, exponent) => Number(BigInt(base) ** BigInt(exponent) % BigInt(Q));
/** @type {(x: number) => number} */
const inverse = (x) => power(x, Q - 2);
/** @type {(x: number) => number} */
const centre = (x) => (x % Q > Q / 2 ? (x % Q) - Q : x % Q);
/** @type {(index: number) => number} */
const bitReverse7 = (index) =>
  list(7, (bit) => ((index >> bit) & 1) << (6 - bit)).reduce((a, b) => a + b);
/** @type {(index: number) => number} */
const zeta = (index) => power(ZETA, bitReverse7(index));

/** @type {(value: unknown) => string} */
const braces = (value) =>
  Array.isArray(value) ? `{${value.map(braces).join(', ')}}` : String(value);

/** Values, then their Barrett companions. @type {(values: number[]) => number[][]} */
const twiddles = (values) => [
  values.map(centre),
  values.map((w) => Math.round((centre(w) * 2 ** 15) / Q)),
];
/** @type {(value: number) => number[][]} */
const splat = (value) => twiddles(list(16, () => value));

/** @type {(map: (zeta: number) => number) => unknown[]} */
function transform(map) {
  /** @type {(index: (chunk: number, pair: number) => number) => number[][]} */
  const layer = (index) => twiddles(list(128, (i) => map(zeta(index(i >> 3, (i & 7) >> 1)))));
  return [
    list(7, (i) => splat(map(zeta(i + 1)))),
    [
      layer((chunk) => 8 + (chunk >> 1)),
      layer((chunk) => 16 + chunk),
      layer((chunk, pair) => 32 + 2 * chunk + (pair & 1)),
      layer((chunk, pair) => 64 + 4 * chunk + pair),
    ],
  ];
}

/** @type {(d: number) => unknown[]} */
function packing(d) {
  const NONE = 128;
  const start = list(8, (i) => (i * d) >> 3);
  const split = (4 * d) >> 3;
  return [
    start.flatMap((byte) => [byte, NONE]),
    start.flatMap((byte) => [byte + 1, byte + 2]),
    list(8, (i) => 256 >> ((i * d) & 7)),
    list(16, (i) => (i < Math.ceil(d / 2) ? i : d % 2 === 0 && i < d ? 8 + i - split : NONE)),
    list(16, (i) => (i >= split && i < d ? 8 + i - split : NONE)),
    d < 12 ? Math.round(2 ** (d + 15) / Q) : 0,
  ];
}

const R = 2 ** 16 % Q;
const vectorFields = {
  q: list(16, () => Q),
  one: splat(1),
  r: splat(R),
  last_sum: splat(R * inverse(128)),
  last_difference: splat(R * inverse(128) * inverse(zeta(1))),
  forward: transform((w) => w),
  inverse: transform(inverse),
  gamma: twiddles(list(256, (i) => (i % 2 ? power(ZETA, 2 * bitReverse7(i >> 1) + 1) : 1))),
  packing: list(13, (d) =>
    [1, 4, 5, 6, 10, 11, 12].includes(d) ? packing(d) : [[0], [0], [0], [0], [0], 0],
  ),
  twelve_bit_fields: list(16, (i) => ((12 * (i >> 1)) >> 3) + (i & 1)),
  gather: GATHER,
};

const PLANTARD_R = Q - (2 ** 32 % Q);
/** 1/q mod 2^32: the odd numbers there are a group of order 2^31, so this is q^(2^31 - 1). */
const Q_INVERSE = list(30, () => Q).reduce((x) => Math.imul(Math.imul(x, x), Q), Q);
/** @type {(w: number) => number} */
const stored = (w) => Math.imul(centre(w * PLANTARD_R), Q_INVERSE);

const scalarFields = {
  q: [Q],
  one: twiddles([1]),
  r: twiddles([PLANTARD_R]),
  last_sum: stored(PLANTARD_R * inverse(128)),
  last_difference: stored(PLANTARD_R * inverse(128) * zeta(1)),
  zeta: list(128, (i) => stored(zeta(i))),
};

/** @type {(fields: object) => string} */
const initialisers = (fields) =>
  Object.entries(fields)
    .map(([name, value]) => `.${name} = ${braces(value)},`.replace(/(.{1,99})(?: |$)/g, '$1\n'))
    .join('');

console.log(`/* Written by tools/tables/mlkem.mjs. */
#include "poly.h"

/* clang-format off */
const mlkem_constants mlkem_tables = {
#ifdef VEC_SCALAR
${initialisers(scalarFields)}#else
${initialisers(vectorFields)}#endif
};`);
