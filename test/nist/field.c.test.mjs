/** The NIST curves' fields against BigInt, at the limits of their limbs and with every carry. */
import { describe, expect, test } from 'vitest';
import { inverse, mod } from '../../tools/tables/nist-curves.mjs';
import { elementsOf, tuples } from './elements.mjs';
import { numberOf } from './numbers.mjs';
import { FIELDS, probe } from './probe.mjs';

describe.for(FIELDS)('$name', (field) => {
  const { p } = field.curve;
  const { R, pick, valueOf, inRange, corners, carries, all, holding, plain } = elementsOf(field);
  const [overR, half] = [inverse(R, p), inverse(2n, p)];

  const singles = () => tuples(all, 1);
  /** Every choice of corners, each element in each place among corners, and a sample of the rest. */
  const operands = (length) => [
    ...tuples(corners, length),
    ...all.flatMap((one) =>
      Array.from({ length }, (_, at) => Array.from({ length }, () => pick(corners)).with(at, one)),
    ),
    ...Array.from({ length: 500 }, () => Array.from({ length }, () => pick(all))),
  ];
  /** Also pairs whose result is at a carry. `solve` gives the second operand. */
  const pairs = (solve) => () => [
    ...operands(2),
    ...carries.map((result) => {
      const a = pick(all);
      return [a, holding(solve(valueOf(a), result))];
    }),
  ];

  test.for([
    ['mul', pairs((a, result) => result * R * inverse(a, p)), (a, b) => a * b * overR],
    ['square', singles, (a) => a * a * overR],
    ['lazy', () => operands(4), (a, b, c, d) => (a + b) * (c - d) * overR],
    ['add', pairs((a, result) => result - a), (a, b) => a + b],
    ['sub', pairs((a, result) => a - result), (a, b) => a - b],
    ['subBoth', () => operands(3), (c, a, b) => a - b - c],
    ['threeHalves', singles, (a) => 3n * a * half],
    ['negate', singles, (a) => -a, -1],
    ['negate', singles, (a) => a, 0],
    ['invert', singles, (a) => R * R * inverse(a, p)],
  ])('%s is right and in range', async ([operation, choose, expected, number], context) => {
    const inputs = choose();
    expect(inputs.flat().every(inRange)).toBe(true);
    const cases = inputs.map((elements) => ({ elements, number }));
    const results = (await probe(context, field, operation, cases)).map((r) => r.elements[0]);
    expect(results.map((limbs) => mod(valueOf(limbs), p))).toEqual(
      inputs.map((elements) => mod(expected(...elements.map(valueOf)), p)),
    );
    expect(results.filter((limbs) => !inRange(limbs))).toEqual([]);
  });

  test('bytes are canonical and read back, and every multiple of p is zero', async (context) => {
    const inputs = [...all, ...carries.map((value) => holding(value * R))];
    const cases = inputs.map((element) => ({ elements: [element] }));
    const results = await probe(context, field, 'canonical', cases);
    const values = inputs.map(plain);
    expect(results.map(({ bytes }) => numberOf(bytes))).toEqual(values);
    expect(results.map(({ elements }) => plain(elements[0]))).toEqual(values);
    expect(results.map(({ number }) => number)).toEqual(values.map((v) => BigInt(v === 0n)));
  });
});
