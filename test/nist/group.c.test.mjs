/** The NIST curves' formulas and scalar multiplications against BigInt, around their exceptions. */
import { describe, expect, test } from 'vitest';
import { add, inverse, mod, multiply, negate } from '../../tools/tables/nist-curves.mjs';
import { elementsOf, tuples } from './elements.mjs';
import { WINDOW, combDoublings, power, range, teethOf, windowDoublings } from './exceptions.mjs';
import { bytesOf } from './numbers.mjs';
import { FIELDS, probe } from './probe.mjs';

/** Doubles and adds in projective coordinates, since an inverse for each step would be slow. */
function product({ p, n }, scalar, [px, py]) {
  if (scalar % n === 0n) return undefined;
  let [x, y, z] = [px, py, 1n];
  /** Adds the point of the line with slope u/v whose x is other/z. */
  function along(u, v, other) {
    const vv = (v * v) % p;
    const a = (u * u * z - vv * (x + other)) % p;
    [x, y, z] = [(v * a) % p, (u * (vv * x - a) - vv * v * y) % p, (vv * v * z) % p];
  }
  for (const bit of (scalar % n).toString(2).slice(1)) {
    along((3n * (x * x - z * z)) % p, (2n * y * z) % p, x);
    if (bit === '1') along((py * z - y) % p, (px * z - x) % p, px * z);
  }
  const overZ = inverse(z, p);
  return [mod(x * overZ, p), mod(y * overZ, p)];
}

/** The builds of a curve share their expected products. */
const products = new Map();
function cachedProduct(curve, scalar, point) {
  const key = `${scalar} ${point}`;
  if (!products.has(key)) products.set(key, product(curve, scalar, point));
  return products.get(key);
}

describe.for(FIELDS)('$name', (field) => {
  const { curve, layout } = field;
  const { bits, p, n, G } = curve;
  const { R, below, inRange, holding, plain } = elementsOf(field);

  const affine = (point) => point.map((value) => holding(value * R));
  function jacobian([x, y]) {
    const z = 1n + below(p - 1n);
    return affine([x * z ** 2n, y * z ** 3n, z]);
  }
  /** The C code gives (0, 0) for infinity. */
  function pointOf({ elements }) {
    expect(elements.every(inRange)).toBe(true);
    const [x, y, z] = elements.map(plain);
    if (z === 0n) return 'not a point';
    const overZ = inverse(z, p);
    return x || y ? [mod(x * overZ ** 2n, p), mod(y * overZ ** 3n, p)] : undefined;
  }
  const run = async (context, name, cases) =>
    (await probe(context, field, name, cases)).map(pointOf);

  const P = multiply(curve, 0xfedcba9876543210n, G);
  const POINTS = [G, negate(curve, G), add(curve, G, G), P, negate(curve, P)];

  test('doubling', async (context) => {
    const cases = POINTS.map((point) => ({ elements: jacobian(point) }));
    expect(await run(context, 'double', cases)).toEqual(POINTS.map((Q) => add(curve, Q, Q)));
  });

  test.for([
    ['addDistinct', 'other points', ([a, b]) => a[0] !== b[0]],
    ['addComplete', 'equal and opposite points too', () => true],
  ])('%s adds %s', async ([name, , allowed], context) => {
    const pairs = tuples(POINTS, 2).filter(allowed);
    const cases = pairs.map(([a, b]) => ({ elements: [...jacobian(a), ...affine(b)] }));
    expect(await run(context, name, cases)).toEqual(pairs.map((pair) => add(curve, ...pair)));
  });

  const all = power(bits) - 1n;
  const ENDS = [
    ...range(4).flatMap((i) => [BigInt(i), n - BigInt(i), n + BigInt(i), all - BigInt(i)]),
    ...[all / 2n, all / 2n + 1n, n / 2n, n / 2n + 1n, all / 3n, all / 7n],
  ];

  /** The signs of the digits change at `digit`, in both directions. */
  const edge = (digit) => [power(digit + 1) - 1n, power(digit + 1) + 1n, n - power(digit + 1) - 1n];

  async function expectProducts(context, name, point, some) {
    const scalars = [...ENDS, ...some.filter((scalar) => scalar > 0n && scalar <= all), below(n)];
    const elements = [...jacobian(G), ...affine(point)];
    const cases = scalars.map((scalar) => ({ elements, bytes: bytesOf(curve, scalar) }));
    expect(await run(context, name, cases)).toEqual(
      scalars.map((scalar) => cachedProduct(curve, scalar, point)),
    );
  }

  test('windows, near 0 and n, at each doubling and at each edge', (context) => {
    const near = range(2 ** (WINDOW + 1) + 2).flatMap((i) => [BigInt(i), n - BigInt(i)]);
    const edges = range(Math.ceil(bits / WINDOW)).flatMap((i) => edge(i * WINDOW - 1));
    return expectProducts(context, 'multiply', P, [...near, ...windowDoublings(curve), ...edges]);
  });

  test('combs, near 0 and n, at each doubling and at each tooth', (context) => {
    const edges = teethOf(curve, layout).flatMap((digit) => edge(digit - 1));
    return expectProducts(context, 'multiplyBase', G, [...combDoublings(curve, layout), ...edges]);
  });
});
