/** How core-c/nist/field.h cuts an element into limbs, and the proof that nothing there overflows. */

/** @typedef {import('./nist-curves.mjs').Curve} Curve */
/** @typedef {{ columnBits: number, limbs: number, limbBits: number }} Layout */

/** For each kind of column in limbs.h: the fewest limbs that fit. @type {Record<string, Layout[]>} */
export const LAYOUTS = {
  p256: [
    { columnBits: 53, limbs: 12, limbBits: 22 },
    { columnBits: 63, limbs: 9, limbBits: 29 },
    { columnBits: 127, limbs: 5, limbBits: 53 },
  ],
  p384: [
    { columnBits: 53, limbs: 17, limbBits: 23 },
    { columnBits: 63, limbs: 14, limbBits: 28 },
    { columnBits: 127, limbs: 7, limbBits: 56 },
  ],
};

/** The most that the factors of one fe_mix3 add up to: 9 + 8, in a doubling. */
export const MAX_WEIGHT = 17n;

/** How far a tight limb may be outside [0, 2^limbBits). */
export const LIMB_SLACK = 64n;

/** @type {(a: bigint) => bigint} */
const abs = (a) => (a < 0n ? -a : a);

/**
 * Limbs, lowest first, by `cut`: BigInt.asUintN, or asIntN for limbs around zero. The top limb
 * takes what is left.
 * @type {(value: bigint, layout: Layout, cut: (bits: number, value: bigint) => bigint) => bigint[]}
 */
export const limbsOf = (value, { limbs, limbBits }, cut) =>
  Array.from({ length: limbs }, (_, i) => {
    const limb = i < limbs - 1 ? cut(limbBits, value) : value;
    value = (value - limb) >> BigInt(limbBits);
    return limb;
  });

/** The names of field.h's claims that fail in a layout. @type {(curve: Curve, layout: Layout) => string[]} */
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
  const mixed = MAX_WEIGHT * tight + quotient * largestDigit;
  // What the top limb does not show of the total, and what quotient * p differs from its estimate.
  const unseen = 2n * MAX_WEIGHT * topWeight + quotient * (power - p);

  const claims = {
    'R >= 32 p': topWeight * radix >= 32n * p,
    'the top limb of a difference is no larger than the others': 2n * top <= tight,
    // column_high needs one bit below the point in a double.
    'a column fits': column < 1n << BigInt(columnBits === 53 ? 52 : columnBits),
    'a mixed limb fits': mixed < 1n << (columnBits === 53 ? 31n : 63n),
    'a mixed limb is tight': mixed / radix + 1n < LIMB_SLACK,
    'a mixed value is tight': power + unseen + 1n < 2n * p,
    'a sum of two limbs fits': 2n * tight < 1n << (columnBits === 127 ? 63n : 31n),
    'fe_to_bytes holds a limb and 7 bits': limbBits + 7 <= 64,
  };
  return Object.entries(claims).flatMap(([name, holds]) => (holds ? [] : name));
}
