/** The NIST curves' field and group against BigInt, at the limits that field.h states. */
import { createECDH } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { add, inverse, mod, multiply, negate } from '../../tools/tables/nist-curves.mjs';
import { LIMB_SLACK, limbsOf } from '../../tools/tables/nist-layouts.mjs';
import { seeded } from '../../support/data.mjs';
import { bytesOf, numberOf } from './numbers.mjs';
import { FIELDS, probe } from './probe.mjs';

describe.for(FIELDS)('$name', (field) => {
  const { curve, layout } = field;
  const { p, n, G } = curve;
  const random = seeded(field.name);
  const radix = 1n << BigInt(layout.limbBits);
  const R = radix ** BigInt(layout.limbs);
  const below = (limit) => numberOf(random.bytes(64)) % limit;
  const pick = (list) => list[random.below(list.length)];
  const valueOf = (limbs) => limbs.reduceRight((sum, limb) => sum * radix + limb);
  const elementOf = (value) => limbsOf(value, layout, BigInt.asUintN);

  /** These lower limbs, under the largest or the smallest top limb that keeps the value tight. */
  function extreme(lowerLimb, sign) {
    const lower = Array.from({ length: layout.limbs - 1 }, lowerLimb);
    return [...lower, (sign * (2n * p - 1n) - valueOf(lower)) / (R / radix)];
  }
  const ENDS = [-LIMB_SLACK, radix - 1n + LIMB_SLACK];
  const CORNERS = ENDS.flatMap((end) => [1n, -1n].map((sign) => extreme(() => end, sign)));
  const ELEMENTS = [
    ...CORNERS,
    ...[-p, 0n, p].flatMap((near) => [near - 1n, near, near + 1n]).map(elementOf),
    ...[1n - 2n * p, 2n * p - 1n].map(elementOf),
    ...Array.from({ length: 12 }, () => extreme(() => pick(ENDS), pick([1n, -1n]))),
    ...Array.from({ length: 12 }, () => elementOf(below(4n * p - 1n) - 2n * p + 1n)),
  ];
  const tuples = (list, length) =>
    length ? tuples(list, length - 1).flatMap((rest) => list.map((one) => [one, ...rest])) : [[]];
  /** Every choice of corners, and a sample of the rest. */
  const operands = (length) => [
    ...tuples(CORNERS, length),
    ...Array.from({ length: 150 }, () => Array.from({ length }, () => pick(ELEMENTS))),
  ];

  const isTight = (limbs) =>
    valueOf(limbs) ** 2n < 4n * p * p &&
    limbs.slice(0, -1).every((limb) => limb >= ENDS[0] && limb <= ENDS[1]);

  const overR = inverse(R, p);
  const MIXES = [
    [9, -8, 0],
    [-9, 8, 0],
    [3, -9, -3],
    [1, 3, -3],
    [-1, 0, 0],
    [17, 0, 0],
  ];
  test.for([
    ['mul', operands(2), (a, b) => a * b * overR],
    ['square', tuples(ELEMENTS, 1), (a) => a * a * overR],
    ['lazy', operands(4), (a, b, c, d) => (a + b) * (c - d) * overR],
    ['invert', tuples(ELEMENTS, 1), (a) => R * R * inverse(a, p)],
    ...MIXES.map((k) => [
      'mix',
      operands(3),
      (...values) => values.reduce((sum, value, i) => sum + BigInt(k[i]) * value, 0n),
      k,
    ]),
  ])('%s is right and tight', async ([operation, inputs, expected, numbers], context) => {
    expect(inputs.flat().every(isTight)).toBe(true);
    const cases = inputs.map((elements) => ({ elements, numbers }));
    const results = (await probe(context, field, operation, cases)).map((r) => r.elements[0]);
    expect(results.map((limbs) => mod(valueOf(limbs), p))).toEqual(
      inputs.map((elements) => mod(expected(...elements.map(valueOf)), p)),
    );
    expect(results.filter((limbs) => !isTight(limbs))).toEqual([]);
  });

  test('bytes are canonical, and every multiple of p is zero', async (context) => {
    const cases = ELEMENTS.map((element) => ({ elements: [element] }));
    const results = await probe(context, field, 'canonical', cases);
    const values = ELEMENTS.map((limbs) => mod(valueOf(limbs), p));
    expect(results.map(({ bytes }) => numberOf(bytes))).toEqual(values);
    expect(results.map(({ numbers }) => numbers[0])).toEqual(values.map((v) => BigInt(v === 0n)));
  });

  /** With a random Z, and coordinates that are not reduced. */
  function projective(point) {
    const z = 1n + below(p - 1n);
    const coordinates = point ? [point[0] * z, point[1] * z, z] : [0n, z, 0n];
    return coordinates.map((value) => elementOf(mod(value, p) + pick([-p, 0n, p])));
  }
  function affine({ elements }) {
    expect(elements.every(isTight)).toBe(true);
    const [x, y, z] = elements.map((limbs) => mod(valueOf(limbs), p));
    if (z) return [x, y].map((value) => mod(value * inverse(z, p), p));
    return x === 0n && y !== 0n ? undefined : 'not a point';
  }
  const P = multiply(curve, 0xfedcba9876543210n, G);
  const POINTS = [undefined, G, negate(curve, G), add(curve, G, G), P, negate(curve, P)];

  test('addition is complete: equal points, opposite points and infinity', async (context) => {
    const pairs = tuples(POINTS, 2);
    const cases = pairs.map((pair) => ({ elements: pair.flatMap(projective) }));
    const results = await probe(context, field, 'add', cases);
    expect(results.map(affine)).toEqual(pairs.map((pair) => add(curve, ...pair)));
  });

  test.for([1, 5])('doubling %i times is complete', async (times, context) => {
    const cases = POINTS.map((point) => ({ elements: projective(point), numbers: [times] }));
    const results = await probe(context, field, 'double', cases);
    expect(results.map(affine)).toEqual(POINTS.map((Q) => multiply(curve, 2n ** BigInt(times), Q)));
  });

  /** BigInt is slow at this, so OpenSSL stands in. */
  function timesG(scalar) {
    if (scalar % n === 0n) return undefined;
    const ecdh = createECDH(curve.bits === 256 ? 'prime256v1' : 'secp384r1');
    ecdh.setPrivateKey(bytesOf(curve, scalar % n));
    const [encoded, size] = [ecdh.getPublicKey(), curve.bits / 8];
    return [encoded.subarray(1, 1 + size), encoded.subarray(1 + size)].map(numberOf);
  }

  test.for(['multiply', 'multiplyBase'])('%s, at the ends of the range', async (name, context) => {
    const all = 2n ** BigInt(curve.bits) - 1n;
    // Near 0 and n an addition meets its own operand. The patterns make every digit -16, or 15.
    const near = Array.from({ length: 35 }, (_, i) => BigInt(i));
    const repeated = (digit) => BigInt(`0b${digit.repeat(80)}`) & all;
    const scalars = [
      ...near.flatMap((i) => [i, n - i]),
      ...[n + 1n, all, all / 2n, all / 2n + 1n, ...['10000', '01111'].map(repeated)],
      ...Array.from({ length: 8 }, () => below(n)),
    ];
    const cases = scalars.map((scalar) => ({
      elements: [...projective(undefined), ...projective(G)],
      bytes: bytesOf(curve, scalar),
    }));
    expect((await probe(context, field, name, cases)).map(affine)).toEqual(scalars.map(timesG));
  });
});
