/** Each field implementation against BigInt, with limbs at the limits that its kernels state. */
import { describe, expect, test } from 'vitest';
import { seeded, toHex } from '../../support/data.mjs';
import {
  P,
  fromBytes,
  invert,
  ladderStep,
  limbBits,
  limbLimit,
  limbStart,
  mod,
  toBytes,
} from './oracle.mjs';
import { FIELDS, probe } from './probe.mjs';

const list = (length, make) => Array.from({ length }, (_, i) => make(i));

const valueOf = (limbs) =>
  mod(
    limbs.reduce((sum, limb, i) => sum + (BigInt(limb) << BigInt(limbStart(limbs.length, i))), 0n),
  );

const hasSize = (limbs, size) =>
  limbs.every((limb, i) => Math.abs(limb) <= limbLimit(limbs.length, i, size));

/** Limb i, from its limit and a random word. Equal signs push every column to its bound at once. */
const PATTERNS = [
  (limit) => limit,
  (limit) => -limit,
  (limit, word) => limit - (word & 15),
  (limit, word) => (word & 15) - limit,
  (limit, word, i) => (i % 2 ? limit : -limit),
  (limit, word) => (word & 1 ? limit : -limit),
  (limit, word) => [0, 1, -1, limit][word & 3],
  (limit, word) => (word % (2 * limit + 1)) - limit,
];

/** Every pair of patterns, several times, beside bytes that are all ones or random. */
function casesFor({ limbs }, label, sizeA, sizeB = 1) {
  const random = seeded(label);
  const element = (pattern, size) => {
    const words = new Uint32Array(random.bytes(4 * limbs).buffer);
    return list(limbs, (i) => PATTERNS[pattern % 8](limbLimit(limbs, i, size), words[i], i));
  };
  return list(512, (n) => ({
    a: list(4, (e) => element(n < 256 ? n : n + e * (n >> 3), sizeA)),
    b: list(4, () => element(n >> 3, sizeB)),
    bytes: n & 64 ? random.bytes(128) : new Uint8Array(128).fill(255),
    flag: (n >> 7) & 1,
  }));
}

function edwardsPoint(e, f, g, h) {
  return [g * h, e * f, f * g, e * h];
}

/** Sizes in and out, and the four results; `undefined` for one that the kernel leaves open. */
const OPERATIONS = {
  mul: { sizes: [4, 2], expected: ({ a, b }) => a.map((x, e) => x * b[e]) },
  square: { sizes: [2], pairsOnly: true, expected: ({ a }) => a.map((x) => x * x) },
  scale: {
    sizes: [2],
    expected: ({ a, read }) => [undefined, a[1] * read[0], undefined, a[3] * read[0]],
  },
  timesA24: {
    sizes: [2],
    out: 3,
    pairsOnly: true,
    expected: ({ a }) => [undefined, 121665n * a[1], undefined, 121665n * a[3]],
  },
  fromBytes: { sizes: [1], out: 2, expected: ({ read }) => read },
  ladderStep: {
    sizes: [1],
    expected: ({ a: [x2, z2, x3, z3], read, flag }) =>
      ladderStep(flag ? [x3, z3, x2, z2] : [x2, z2, x3, z3], read[0]),
  },
  add: {
    sizes: [1],
    expected({ a: [y, x, z, t], read, flag }) {
      const [b, a, c] = [(y + x) * read[0], (y - x) * read[1], (flag ? -t : t) * read[2]];
      return edwardsPoint(b - a, z - c, z + c, b + a);
    },
  },
  double: {
    sizes: [1],
    expected: ({ a: [y, x, z, t] }) =>
      edwardsPoint(2n * z * t, 2n * z * z - y * y + x * x, y * y - x * x, y * y + x * x),
  },
};

/** The numbers of the cases with a wrong value, or a limb past the stated size. */
async function failures(context, field, operation, sizes) {
  const { expected, out = 1 } = OPERATIONS[operation];
  const cases = casesFor(field, operation, ...sizes);
  const results = await probe(context, field, operation, cases);
  return cases.flatMap(({ a, b, bytes, flag }, n) => {
    const read = list(4, (e) => fromBytes(bytes.subarray(32 * e, 32 * e + 32)));
    const right = expected({ a: a.map(valueOf), b: b.map(valueOf), read, flag }).every(
      (value, e) => {
        const limbs = results[n].a[e];
        return value === undefined || (valueOf(limbs) === mod(value) && hasSize(limbs, out));
      },
    );
    return right ? [] : [n];
  });
}

/** Values at which a reduction or the gcd changes course, of both signs. */
function edgeElements({ limbs }) {
  const values = [0n, P, 2n * P, (P + 1n) / 2n, ...list(256, (i) => 2n ** BigInt(i))];
  const cut = (value, i) => {
    const rest = value >> BigInt(limbStart(limbs, i));
    return Number(i === limbs - 1 ? rest : BigInt.asUintN(limbBits(limbs, i), rest));
  };
  return values
    .flatMap((value) => [value - 1n, value, value + 1n, -value])
    .map((value) => list(limbs, (i) => cut(value, i)));
}

describe.for(FIELDS)('the $name field', (field) => {
  const operations = Object.keys(OPERATIONS).filter(
    (name) => field.name !== 'AVX2' || !OPERATIONS[name].pairsOnly,
  );

  test.for(operations)('%s equals BigInt at its limb limits', async (operation, context) => {
    expect(await failures(context, field, operation, OPERATIONS[operation].sizes)).toEqual([]);
  });

  test('the same cases catch a product past the limits', async (context) => {
    expect(await failures(context, field, 'mul', [8, 8])).not.toEqual([]);
  });

  test('division gives the canonical quotient, or zero for a zero denominator', async (context) => {
    const edges = edgeElements(field);
    const [zero, one] = [edges[1], edges[2]];
    const fractions = [
      ...casesFor(field, 'divide', 4).map(({ a }) => a),
      ...edges.flatMap((edge, i) => [
        [edge, one],
        [edges[(7 * i + 2) % edges.length], edge],
      ]),
    ];
    const cases = fractions.map((a) => ({ a, b: [zero], bytes: new Uint8Array(128), flag: 0 }));
    const results = await probe(context, field, 'divide', cases);
    expect(results.map(({ bytes }) => toHex(bytes.subarray(0, 32)))).toEqual(
      fractions.map(([n, d]) => toHex(toBytes(mod(valueOf(n) * invert(valueOf(d)))))),
    );
  });
});
