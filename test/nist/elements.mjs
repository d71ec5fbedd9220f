/** A field's elements as lists of limbs, with those at which its carries and bounds are tested. */
import { inverse, mod } from '../../tools/tables/nist-curves.mjs';
import { FULL_WORDS, LIMB_SLACK, limbsOf } from '../../tools/tables/nist-layouts.mjs';
import { seeded } from '../../support/data.mjs';
import { numberOf } from './numbers.mjs';

export const tuples = (list, length) =>
  length ? tuples(list, length - 1).flatMap((rest) => list.map((one) => [one, ...rest])) : [[]];

const times = (length, make) => Array.from({ length }, make);

export function elementsOf({ name, curve: { p, bits }, layout }) {
  const random = seeded(name);
  const radix = 1n << BigInt(layout.limbBits);
  const R = radix ** BigInt(layout.limbs);
  const below = (limit) => numberOf(random.bytes(64)) % limit;
  const pick = (list) => list[random.below(list.length)];
  const valueOf = (limbs) => limbs.reduceRight((sum, limb) => sum * radix + limb);
  const elementOf = (value) => limbsOf(value, layout, BigInt.asUintN);

  /** A carry or borrow runs from the lowest bit to the end of each limb, 32-bit word or digit. */
  const edges = [layout.limbBits, 32, 30]
    .flatMap((step) => times(Math.ceil(bits / step), (_, i) => 1n << BigInt(i * step)))
    .flatMap((power) => [power - 1n, power, p - power, mod(R - power, p)]);
  const carries = [...new Set([...edges, p / 2n, p / 2n + 1n])];

  function words() {
    const PATTERNS = [0n, 1n, 2n ** 32n - 1n, radix - 2n ** 32n, radix / 2n, radix - 1n];
    const patterns = times(300, () => valueOf(times(layout.limbs, () => pick(PATTERNS))));
    return {
      corners: [0n, 1n, p - 1n, R - p].map(elementOf),
      others: [...patterns.filter((value) => value < p), ...times(12, () => below(p))].map(
        elementOf,
      ),
      inRange: (limbs) => valueOf(limbs) < p,
      excess: [0n],
    };
  }

  function limbs() {
    const ENDS = [-LIMB_SLACK, radix - 1n + LIMB_SLACK];
    /** These lower limbs, under the largest or the smallest top limb that keeps the value tight. */
    function extreme(lowerLimb, sign) {
      const lower = times(layout.limbs - 1, lowerLimb);
      return [...lower, (sign * (2n * p - 1n) - valueOf(lower)) / (R / radix)];
    }
    return {
      corners: ENDS.flatMap((end) => [1n, -1n].map((sign) => extreme(() => end, sign))),
      others: [
        ...[-p, 0n, p].flatMap((near) => [near - 1n, near, near + 1n]).map(elementOf),
        ...[1n - 2n * p, 2n * p - 1n].map(elementOf),
        ...times(100, () => extreme(() => pick(ENDS), pick([1n, -1n]))),
        ...times(12, () => elementOf(below(4n * p - 1n) - 2n * p + 1n)),
      ],
      inRange: (all) =>
        valueOf(all) ** 2n < 4n * p * p &&
        all.slice(0, -1).every((limb) => limb >= ENDS[0] && limb <= ENDS[1]),
      excess: [-p, 0n, p],
    };
  }

  const { corners, others, inRange, excess } = (layout.columnBits === FULL_WORDS ? words : limbs)();
  const overR = inverse(R, p);
  return {
    R,
    below,
    pick,
    valueOf,
    inRange,
    corners,
    carries,
    all: [...corners, ...others, ...carries.map(elementOf)],
    /** Any of the elements that hold this number modulo p. */
    holding: (value) => elementOf(mod(value, p) + pick(excess)),
    /** The number for which an element stands in Montgomery's form. */
    plain: (element) => mod(valueOf(element) * overR, p),
  };
}
