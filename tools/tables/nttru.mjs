/** Prints core-c/research/nttru/tables.h: the roots of NTTRU's transform, in the order of their use. */
const Q = 7681;
const ZETA = 20n;
const ORDER = 768;

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/** ZETA to this power, centred. @type {(exponent: number) => number} */
function root(exponent) {
  const value = Number(ZETA ** BigInt((exponent + ORDER) % ORDER) % BigInt(Q));
  return value > Q / 2 ? value - Q : value;
}

/**
 * After `level` ordinary levels, a block is a residue modulo X^d - ZETA^exponent.
 * @type {(level: number, block: number) => number}
 */
const exponent = (level, block) =>
  level === 0 ? 128 + 512 * block : exponent(level - 1, block >> 1) / 2 + 384 * (block & 1);

/** @type {(sign: number) => (level: number, block: number) => number} */
const twiddles = (sign) => (level, block) => root(sign * exponent(level, 2 * block));

/** Level l starts at index 2^l. @type {(sign: number) => number[]} */
const outer = (sign) => [
  ...[0, 0],
  ...[1, 2, 3].flatMap((level) => list(2 ** level, (block) => twiddles(sign)(level, block))),
];

/** Each shuffle brings one more bit of the block's number into the lane's. @type {(sign: number, levels: number) => number[]} */
const inner = (sign, levels) =>
  list(levels, (shuffles) =>
    list(128, (lane) =>
      twiddles(sign)(4 + shuffles, ((lane >> 3) << shuffles) + (lane % 2 ** shuffles)),
    ),
  ).flat();

const cubics = list(256, (i) => root(exponent(7, (i & 224) + 2 * (i & 15) + ((i >> 4) & 1))));

/** @type {[string, string, number[]][]} */
const sections = [
  ['OUTER_ROOTS', 'gaps 192, 96 and 48, from indices 2, 4 and 8', outer(1)],
  ['INNER_ROOTS', 'gaps 24, 12 and 6, with 128 lanes each', inner(1, 3)],
  ['CUBIC_ROOTS', 'each z in wire order; the even rows serve gap 3', cubics],
  ['OUTER_INVERSES', 'the inverses of the outer roots', outer(-1)],
  ['INNER_INVERSES', 'those for gaps 24, 12, 6 and 3', inner(-1, 4)],
];

let offset = 0;
const offsets = sections.map(([name, meaning, values]) => {
  const start = offset;
  offset += values.length;
  return `    NTTRU_${name} = ${start}, /* ${meaning} */`;
});
const entries = sections.flatMap(([, , values]) => values).map((value) => `X(${value})`);
const rows = list(
  entries.length / 8,
  (row) => `    ${entries.slice(8 * row, 8 * row + 8).join(' ')}`,
);

console.log(`/* Written by tools/tables/nttru.mjs. Roots are powers of 20, of order 768, centred mod q. */
/* clang-format off */
enum { NTTRU_SIXTH_ROOT = ${root(128)} }; /* 20^128 */

/* Where each section of NTTRU_ROOTS starts. */
enum {
${offsets.join('\n')}
};

#define NTTRU_ROOTS(X) \\
${rows.join(' \\\n')}`);
