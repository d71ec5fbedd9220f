/** Prints core-c/nist/p256_tables.h or p384_tables.h, for the argument p256 or p384. */
import { CURVES, add, inverse, mod, multiply, negate } from './nist-curves.mjs';
import { COMB_TEETH, FULL_WORDS, LAYOUTS, brokenBounds, limbsOf } from './nist-layouts.mjs';

/** @typedef {import('./nist-curves.mjs').Point} Point */
/** @typedef {import('./nist-layouts.mjs').Layout} Layout */

const name = process.argv[2] ?? '';
const [curve, layouts] = [CURVES[name], LAYOUTS[name]];
if (!curve || !layouts) throw new Error(`expected one of ${Object.keys(CURVES).join(', ')}`);
const { bits, p, n, b, G } = curve;

/** @type {(value: bigint) => string} */
const hex = (value) => (value < 0n ? `-${hex(-value)}` : `0x${value.toString(16)}`);

/** @type {(value: bigint, digits: number) => string[]} */
const split = (value, digits) =>
  Array.from(
    value
      .toString(16)
      .padStart(bits / 4, '0')
      .matchAll(new RegExp(`.{${digits}}`, 'g')),
    ([part]) => `0x${part}`,
  );

/** @type {(items: string[], perLine: number) => string} */
const braced = (items, perLine) =>
  `{${items.map((item, i) => `${i % perLine ? ' ' : '\n    '}${item},`).join('')}\n}`;

/** @type {(limbs: bigint[]) => string} */
const list = (limbs) => `{${limbs.map(hex).join(', ')}}`;

/** @type {(point: Point, R: bigint) => string} */
function entryText(point, R) {
  if (!point) throw new Error('a table cannot hold infinity');
  const coordinates = point.map((value) => split(mod(value * R, p), 8).reverse());
  return `{${coordinates.map((words) => words.join(', ')).join(',\n     ')}}`;
}

/** The entries of all the combs, in order. @type {(spacing: number) => Point[]} */
const combEntries = (spacing) => {
  if (n < 2n ** BigInt(bits) - 2n ** BigInt(bits - spacing)) {
    throw new Error(`with a spacing of ${spacing}, multiply_base could meet an exception`);
  }
  const teeth = [G];
  while (teeth.length < bits / spacing) {
    teeth.push(multiply(curve, 1n << BigInt(spacing), teeth.at(-1)));
  }
  const entries = [];
  while (teeth.length > 0) {
    const own = teeth.splice(0, COMB_TEETH);
    let sums = [own.pop()];
    for (const tooth of own) {
      sums = [negate(curve, tooth), tooth].flatMap((term) =>
        sums.map((sum) => add(curve, sum, term)),
      );
    }
    entries.push(...sums);
  }
  return entries;
};

/** @type {(layout: Layout) => string} */
const limbModulus = (layout) => {
  const broken = brokenBounds(curve, layout);
  if (broken.length > 0)
    throw new Error(`with ${layout.limbs} limbs, not true: ${broken.join('; ')}`);
  return `static const limb MODULUS[LIMBS] = ${list(limbsOf(p, layout, BigInt.asIntN))};`;
};

/** @type {(layout: Layout) => string} */
function wordModulus(layout) {
  const sparse = BigInt.asIntN(layout.limbBits, p) === -1n ? p + 1n : 2n ** BigInt(bits) - p;
  return `static const limb MODULUS[LIMBS] = ${list(limbsOf(p, layout, BigInt.asUintN))};
static const limb SPARSE[LIMBS] = ${list(limbsOf(sparse, layout, BigInt.asUintN))};`;
}

/** @type {(layout: Layout, index: number) => string} */
function layoutText(layout, index) {
  const { columnBits, limbs, limbBits, spacing } = layout;
  const R = 1n << BigInt(limbs * limbBits);
  /** @type {(value: bigint) => string} */
  const element = (value) => list(limbsOf(mod(value * R, p), layout, BigInt.asUintN));
  const entries = combEntries(spacing).map((point) => entryText(point, R));
  return `#${index ? 'elif' : 'if'} COLUMN_BITS == ${columnBits}
#define LIMBS ${limbs}
#define LIMB_BITS ${limbBits}
#define MINUS_INVERSE ${hex(inverse(-p, 1n << BigInt(limbBits)))}
#define R_LIMBS ${element(1n)}
#define R_SQUARED_LIMBS ${element(R)}
#define B_LIMBS ${element(b)}
${(columnBits === FULL_WORDS ? wordModulus : limbModulus)(layout)}
enum { COMB_TEETH = ${COMB_TEETH}, COMB_SPACING = ${spacing} };
static const uint32_t BASE_COMBS[${entries.length}][2 * WORDS] = ${braced(entries, 1)};`;
}

const DIGITS = { limbs: Math.ceil(bits / 30), limbBits: 30 };

console.log(`/* Written by tools/tables/nist.mjs ${name}. */
/* clang-format off */

enum { BYTES = ${bits / 8}, WORDS = ${bits / 32}, DIGITS = ${DIGITS.limbs} };

/* p and n, big-endian. */
static const uint8_t MODULUS_BYTES[BYTES] = ${braced(split(p, 2), 16)};
static const uint8_t ORDER_BYTES[BYTES] = ${braced(split(n, 2), 16)};

/* For divide.h: p in digits of 30 bits around zero, and 1/p modulo 2^30. */
static const int32_t MODULUS_DIGITS[DIGITS] = ${list(limbsOf(p, DIGITS, BigInt.asIntN))};
#define MODULUS_DIGIT_INVERSE ${hex(inverse(p, 1n << 30n))}u

/* For each layout: MODULUS is p, and MINUS_INVERSE is -1/p modulo 2^LIMB_BITS. R, R^2 and b R are
 * reduced modulo p.
 *
 * BASE_COMBS holds the combs in turn. Entry j of comb c is the sum over its teeth i of
 * +-2^((c * COMB_TEETH + i) * COMB_SPACING) G, with + for the top tooth, and where bit i of j is set.
 * A point is x R and then y R, in words, lowest first. */
${layouts.map(layoutText).join('\n')}
#endif`);
