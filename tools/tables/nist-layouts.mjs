/** How the fields of core-c/nist cut an element into limbs, and the proof that none overflows. */

/** @typedef {import('./nist-curves.mjs').Curve} Curve */
/** @typedef {{ columnBits: number, limbs: number, limbBits: number, spacing: number }} Layout */

/** The columnBits of field_words.h. The other two kinds of column are in limbs.h. */
export const FULL_WORDS = 128;

/**
 * For each kind of column: the fewest limbs that fit, and the digits between the teeth of the base
 * point's combs. Halving the spacing doubles the table. Browsers download theirs, so it is 5 or 6 kB,
 * and the addon's is 21 or 12 kB. A larger one would save only the few doublings that are left.
 * @type {Record<string, Layout[]>}
 */
export const LAYOUTS = {
  p256: [
    { columnBits: 53, limbs: 12, limbBits: 22, spacing: 16 },
    { columnBits: 63, limbs: 9, limbBits: 29, spacing: 16 },
    { columnBits: FULL_WORDS, limbs: 4, limbBits: 64, spacing: 4 },
  ],
  p384: [
    { columnBits: 53, limbs: 17, limbBits: 23, spacing: 32 },
    { columnBits: 63, limbs: 14, limbBits: 28, spacing: 32 },
    { columnBits: FULL_WORDS, limbs: 6, limbBits: 64, spacing: 16 },
  ],
};

export const COMB_TEETH = 6;

/** The most tight elements that one total is made of. fe_three_halves stays within it too. */
const MAX_WEIGHT = 3n;

/** How far a tight limb may be outside [0, 2^limbBits). */
export const LIMB_SLACK = 16n;

/** @type {(a: bigint) => bigint} */
const abs = (a) => (a < 0n ? -a : a);

/**
 * Limbs, lowest first, by `cut`: BigInt.asUintN, or asIntN for limbs around zero. The top limb
 * takes what is left.
 * @type {(value: bigint, layout: Pick<Layout, 'limbs' | 'limbBits'>, cut: (bits: number, value: bigint) => bigint) => bigint[]}
 */
export const limbsOf = (value, { limbs, limbBits }, cut) =>
  Array.from({ length: limbs }, (_, i) => {
    const limb = i < limbs - 1 ? cut(limbBits, value) : value;
    value = (value - limb) >> BigInt(limbBits);
    return limb;
  });

/** The names of field_limbs.h's claims that fail in a layout. @type {(curve: Curve, layout: Layout) => string[]} */
export function brokenBounds({ p, bits }, layout) {
  const { columnBits, limbs, limbBits } = layout;
  const [radix, power] = [1n << BigInt(limbBits), 1n << BigInt(bits)];
  const topWeight = radix ** BigInt(limbs - 1);
  const modulus = limbsOf(p, layout, BigInt.asIntN).map(abs);
  const largestDigit = modulus.slice(0, -1).reduce((a, b) => (a > b ? a : b));

  // A difference of two tight limbs is at most this, and a sum at most twice this.
  const tight = radix + 2n * LIMB_SLACK;
  const top = (2n * p) / topWeight + 2n;
  const reduction = radix * modulus.reduce((a, b) => a + b);
  // The carry from the column before is less than 1 part in radix - 1 of this.
  const column = ((2n * BigInt(limbs) * tight * tight + reduction) * radix) / (radix - 1n) + radix;

  const quotient = (MAX_WEIGHT * top * topWeight) / power + 1n;
  const total = MAX_WEIGHT * tight + quotient * largestDigit;
  // What the top limb does not show of the total, and what quotient * p differs from its estimate.
  const unseen = 2n * MAX_WEIGHT * topWeight + quotient * (power - p);

  const claims = {
    'R >= 32 p': topWeight * radix >= 32n * p,
    'the top limb of a difference is no larger than the others': 2n * top <= tight,
    // column_high needs one bit below the point in a double.
    'a column fits': column < 1n << BigInt(columnBits === 53 ? 52 : columnBits),
    'a limb of a total fits': total < 1n << 31n,
    'a tightened limb is tight': total / radix + 1n < LIMB_SLACK,
    'a tightened value is tight': power + unseen + 1n < 2n * p,
    'a sum of two limbs fits': 2n * tight < 1n << 31n,
    'fe_to_words holds a limb and 31 bits': limbBits + 31 <= 64,
  };
  return Object.entries(claims).flatMap(([name, holds]) => (holds ? [] : name));
}
