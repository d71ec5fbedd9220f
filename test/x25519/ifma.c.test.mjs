/** The IFMA field and its formulas against BigInt, with limbs at their limits and at each carry. */
import { beforeEach, expect, test } from 'vitest';
import { cpuReports } from '../../support/addon.mjs';
import { seeded } from '../../support/data.mjs';
import { TARGETS } from '../lib/c-program.mjs';
import { nativeProbe } from '../lib/probe.mjs';
import { IFMA_FACTOR as FACTOR, IFMA_PRODUCT as PRODUCT, mod } from './oracle.mjs';

beforeEach((context) => context.skip(!cpuReports('avx512ifma'), 'this CPU lacks AVX-512'));

const ANY = 2n ** 64n;
const LOW_51 = 2n ** 51n - 1n;
const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const valueOf = (limbs) => mod(limbs.reduceRight((sum, limb) => (sum << 51n) + limb));
const halves = (eight) => [eight.slice(0, 4), eight.slice(4)];
const edwardsPoint = (e, f, g, h) => [g * h, e * f, f * g, e * h];

/** A limb below its limit, from a random word. */
const PATTERNS = [
  (limit) => limit - 1n,
  () => 0n,
  (limit, word) => limit - 1n - (word & 31n),
  (limit, word) => (word & 1n) * (limit - 1n),
  (limit, word) => LOW_51 - 31n + (word & 63n),
  (limit, word) => (word % limit) | LOW_51,
  (limit, word) => (word % limit) & ~LOW_51,
  (limit, word) => word % limit,
];

/** RFC 7748's step, in which the second half is linear in what stands for x1 times each coordinate. */
function ladderStep({ a: elements, number: swap }) {
  const [[a, b, c, d], scaled] = halves(elements).map((half) => {
    const [x2, z2, x3, z3] = swap ? [...half.slice(2), ...half.slice(0, 2)] : half;
    return [x2 + z2, x2 - z2, x3 + z3, x3 - z3];
  });
  const middle = ([A, B, C, D]) => [A * a, A * a - B * b, C * b + D * a, C * b - D * a];
  const [first, second] = [middle([a, b, c, d]), middle(scaled)];
  const factors = [b * b, first[0] + 121665n * first[1], first[2], second[3]];
  return [...first, ...second].map((x, i) => x * factors[i % 4]);
}

/** In the order of ifma.c: the limits of the limbs of a, b and the results, and the results. */
const OPERATIONS = {
  mul: { limits: [FACTOR, FACTOR, PRODUCT], expected: ({ a, b }) => a.map((x, e) => x * b[e]) },
  carry: { limits: [ANY, ANY, FACTOR], expected: ({ a }) => a },
  addScaled: {
    limits: [ANY / 2n, ANY, FACTOR],
    numbers: [121665n, 2n ** 17n - 1n],
    expected: ({ a, b, number }) => a.map((x, e) => x + number * b[e]),
  },
  throughQuads: { limits: [ANY, ANY, FACTOR], expected: ({ a }) => a },
  ladderStep: { limits: [PRODUCT, ANY, PRODUCT], expected: ladderStep },
  add: {
    limits: [PRODUCT, FACTOR, PRODUCT],
    expected: ({ a: points, b: addends, number: negate }) =>
      halves(points).flatMap(([y, x, z, t], half) => {
        const [sum, difference, one, dxy] = halves(addends)[half];
        const [b, a, c, d] = [
          (y + x) * sum,
          (y - x) * difference,
          (negate ? -t : t) * dxy,
          z * one,
        ];
        return edwardsPoint(b - a, d - c, d + c, b + a);
      }),
  },
  double: {
    limits: [PRODUCT, ANY, PRODUCT],
    expected: ({ a }) =>
      halves(a).flatMap(([y, x, z, t]) =>
        edwardsPoint(2n * z * t, 2n * z * z - y * y + x * x, y * y - x * x, y * y + x * x),
      ),
  },
};

/** Every pair of patterns for a and b, first the same in each lane and then mixed. */
function casesFor(name, limits) {
  const random = seeded(name);
  const element = (pattern, limit) =>
    [...new BigUint64Array(random.bytes(40).buffer)].map((word) =>
      PATTERNS[pattern % 8](limit, word),
    );
  return list(1024, (n) => ({
    a: list(8, (e) => element(n + e * (n >> 7), limits[0])),
    b: list(8, () => element(n >> 3, limits[1])),
    number: (OPERATIONS[name].numbers ?? [0n, 1n])[(n >> 6) & 1],
  }));
}

let probe;

/** The numbers of the cases with a wrong value, or a limb past its limit. */
async function failures(context, name, limits) {
  const cases = casesFor(name, limits);
  const byLimb = (elements) => list(5, (j) => elements.map((limbs) => limbs[j])).flat();
  const operation = BigInt(Object.keys(OPERATIONS).indexOf(name));
  const records = cases.flatMap(({ a, b, number }) => [
    operation,
    number,
    ...byLimb(a),
    ...byLimb(b),
  ]);
  const flags = [...TARGETS.avx2, '-Icore-c/x25519', '-Wno-unused-function'];
  probe ??= await nativeProbe(context, ['test/x25519/ifma.c'], flags);
  const words = new BigUint64Array((await probe(BigUint64Array.from(records))).buffer);
  return cases.flatMap(({ a, b, number }, n) => {
    const values = OPERATIONS[name].expected({ a: a.map(valueOf), b: b.map(valueOf), number });
    const right = values.every((value, e) => {
      const limbs = list(5, (j) => words[82 * n + 2 + 8 * j + e]);
      return valueOf(limbs) === mod(value) && limbs.every((limb) => limb < limits[2]);
    });
    return right ? [] : [n];
  });
}

test.for(Object.keys(OPERATIONS))('%s equals BigInt at its limb limits', async (name, context) => {
  expect(await failures(context, name, OPERATIONS[name].limits)).toEqual([]);
});

test.for([
  ['mul', [FACTOR + 1n, FACTOR, ANY]],
  ['ladderStep', [2n * PRODUCT, ANY, ANY]],
])('the same cases catch %s past its limits', async ([name, limits], context) => {
  expect(await failures(context, name, limits)).not.toEqual([]);
});
