/** Prints core-c/nist/p256_tables.h or p384_tables.h, for the argument p256 or p384. */
import { CURVES, add, inverse, mod, multiply, negate } from './nist-curves.mjs';
import { LAYOUTS, LIMB_SLACK, MAX_WEIGHT, brokenBounds, limbsOf } from './nist-layouts.mjs';

/** @typedef {import('./nist-curves.mjs').Point} Point */

const name = process.argv[2] ?? '';
const [curve, layouts] = [CURVES[name], LAYOUTS[name]];
if (!curve || !layouts) throw new Error(`expected one of ${Object.keys(CURVES).join(', ')}`);
const { bits, p, n, b, G } = curve;

/** Four combs of 16 points are 4 kB for P-256. Twice as many would save a twentieth of the work. */
const [COMBS, TEETH] = [4, 5];
const SPACING = Math.ceil(bits / (COMBS * TEETH));
/** The longest run that the inversion multiplies in is 2^5 ones, with which p - 2 starts. */
const LONGEST_RUN = 5;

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

/** @type {(point: Point) => string} */
function words(point) {
  if (!point) throw new Error('a table cannot hold infinity');
  return `{${point.map((coordinate) => split(coordinate, 8).reverse().join(', ')).join(',\n     ')}}`;
}

/** @type {(layout: import('./nist-layouts.mjs').Layout, index: number) => string} */
const layoutText = (layout, index) => {
  const { columnBits, limbs, limbBits } = layout;
  const broken = brokenBounds(curve, layout);
  if (broken.length > 0) throw new Error(`with ${limbs} limbs, not true: ${broken.join('; ')}`);
  return `#${index ? 'elif' : 'if'} COLUMN_BITS == ${columnBits}
#define LIMBS ${limbs}
#define LIMB_BITS ${limbBits}
#define MINUS_INVERSE ${hex(inverse(-p, 1n << BigInt(limbBits)))}
#define B_TIMES_R {${limbsOf(mod(b << BigInt(limbs * limbBits), p), layout, BigInt.asUintN)
    .map(hex)
    .join(', ')}}
static const limb MODULUS[LIMBS] = {${limbsOf(p, layout, BigInt.asIntN).map(hex).join(', ')}};`;
};

/** After its first run, p - 2 is zeros and then 2^run ones, again and again. @type {() => string[]} */
function inversionSteps() {
  const runs = Array.from({ length: LONGEST_RUN + 1 }, (_, k) => `1{${2 ** (LONGEST_RUN - k)}}`);
  const rest = (p - 2n).toString(2).slice(2 ** LONGEST_RUN);
  return Array.from(
    rest.matchAll(new RegExp(`0*(${runs.join('|')})`, 'g')),
    ([step, ones = '']) => `{${step.length}, ${Math.log2(ones.length)}}`,
  );
}

/** 2^(i SPACING) G/2, for each tooth i of all the combs. */
const teeth = [multiply(curve, inverse(2n, n), G)];
while (teeth.length < COMBS * TEETH)
  teeth.push(multiply(curve, 1n << BigInt(SPACING), teeth.at(-1)));

/** @type {(comb: number) => string} */
const combText = (comb) => {
  const own = teeth.slice(comb * TEETH, (comb + 1) * TEETH);
  const entries = Array.from({ length: 2 ** (TEETH - 1) }, (_, index) =>
    own
      .map((tooth, i) => (i === TEETH - 1 || (index >> i) & 1 ? tooth : negate(curve, tooth)))
      .reduce((sum, term) => add(curve, sum, term)),
  );
  return braced(entries.map(words), 1);
};

const covered = 1n << BigInt(COMBS * TEETH * SPACING);
const start = multiply(curve, (covered - 1n) * inverse(1n << BigInt(SPACING), n), G);
const steps = inversionSteps();

console.log(`/* Written by tools/tables/nist.mjs ${name}. */
/* clang-format off */

enum { BYTES = ${bits / 8}, MAX_WEIGHT = ${MAX_WEIGHT}, LIMB_SLACK = ${LIMB_SLACK} };

/* MODULUS is p in limbs around zero, and MINUS_INVERSE is -1/p modulo 2^LIMB_BITS. */
${layouts.map(layoutText).join('\n')}
#endif

/* p and n, big-endian. */
static const uint8_t MODULUS_BYTES[BYTES] = ${braced(split(p, 2), 16)};
static const uint8_t ORDER_BYTES[BYTES] = ${braced(split(n, 2), 16)};

/* p - 2 is 2^LONGEST_RUN ones and then, for each step, \`shift\` bits that end in 2^run ones. */
enum { LONGEST_RUN = ${LONGEST_RUN}, INVERSION_STEPS = ${steps.length} };
static const struct { uint8_t shift, run; } INVERSION[INVERSION_STEPS] = ${braced(steps, 8)};

enum { COMBS = ${COMBS}, COMB_TEETH = ${TEETH}, COMB_SPACING = ${SPACING} };

/* Points are x and then y, in words, lowest first. This one, doubled COMB_SPACING - 1 times, is
 * (2^(COMBS * COMB_TEETH * COMB_SPACING) - 1) G/2. */
static const uint32_t BASE_START[BYTES / 2] =
    ${words(start)};

/* Entry j of comb c is the sum over teeth i of +-2^((c * COMB_TEETH + i) * COMB_SPACING) G/2, with
 * + for the top tooth, and where bit i of j is set. */
static const uint32_t BASE_COMBS[COMBS][1 << (COMB_TEETH - 1)][BYTES / 2] = {
${Array.from({ length: COMBS }, (_, comb) => combText(comb)).join(', ')}};`);
