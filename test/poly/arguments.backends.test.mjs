import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import { RingkexError, backend } from 'ringkex';
import { convolve, createRing, createRnsRing, findNttPrimes } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { facts } from '../../core-c/ops/poly.mjs';
import * as table from '../../ts/generated/poly.facts.ts';
import { capture } from '../../tools/lib/project.mjs';
import { thrown } from '../../support/data.mjs';
import { rawOperation } from '../../support/workload/raw.mjs';
import { big, generator, product, resultType } from '../../support/poly/oracle.mjs';

const random = generator('arguments');
const KYBER = { n: 256, q: 3329, modulo: 'x^n+1' };
const RNS = { n: 16, moduli: [97n, 193n], modulo: 'x^n+1' };
const ring = (options) => createRing({ ...KYBER, ...options });
const rns = (options) => createRnsRing({ ...RNS, ...options });
const destroyed = () => {
  const prepared = ring().prepare([1]);
  prepared.destroy();
  prepared.destroy();
  return prepared;
};

const MISTAKES = {
  INVALID_PARAMETER: [
    [() => ring({ modulo: undefined }), /modulo must be 'x\^n\+1'/],
    [() => ring({ modulus: 5 }), /the option 'modulus'/],
    [() => ring({ n: 0 }), /n must be an integer from 1/],
    [() => ring({ n: '256' }), /got '256'/],
    [() => ring({ q: 1 }), /at least 2/],
    [() => ring({ q: 7.5 }), /got 7.5/],
    [() => ring({ method: 'toString' }), /must be one of 'auto', 'kred'/],
    [
      () => ring({ method: 'kred' }),
      /512 dividing q - 1.*would work: 'montgomery', 'plantard', 'shoup', 'barrett', 'ptntt'/,
    ],
    [() => ring({ method: 'kred', q: 8380417 }), /k small enough.*would work: 'montgomery'/],
    [() => ring({ method: 'lazy', q: 0x7fe01001 }), /below 2\^30/],
    [() => ring({ method: 'plantard', q: 65537 }), /below 2\^14/],
    [() => ring({ method: 'shoup', q: 2n ** 64n - 2n ** 32n + 1n }), /below 2\^62/],
    [() => ring({ method: 'montgomery', q: 513 }), /prime.*would work: 'crt', 'auto'$/],
    [() => ring({ method: 'iptntt', n: 701 }), /a power of two/],
    [() => ring({ method: 'iptntt', n: 4, rounds: 3 }), /at least 8/],
    [
      () => ring({ method: 'iptntt', n: 512, rounds: 1 }),
      /512 dividing q - 1.*'iptntt' with other rounds/,
    ],
    [() => ring({ method: 'iptntt', rounds: 4 }), /1, 2 or 3/],
    [() => ring({ rounds: 1 }), /rounds is for/],
    [() => ring().ntt([1]), /512 does not divide 3328; q = 7681 would work/],
    [() => ring({ q: 8192 }).intt([1]), /8192 is not prime; q = 10753 would work/],
    [() => ring().inverse([1]), /^inverse needs a prime q with 512/],
    [() => ring({ order: 'reversed' }), /'natural' or 'bit-reversed', got 'reversed'/],
    [() => ring({ n: 12, order: 'bit-reversed' }), /power of two, got 12/],
    [() => rns({ order: true }), /'natural' or 'bit-reversed'/],
    [() => ring().automorphism([1], 2), /no factor in common with 512.*got 2n/],
    [() => ring({ n: 15, modulo: 'x^n-1' }).automorphism([1], -5), /in common with 15/],
    [() => rns().automorphism(new BigUint64Array(32), 0), /in common with 32/],
    [() => rns().convert(new BigUint64Array(32), ring()), /n = 16 too, got n = 256/],
    [() => ring({ root: 17 }), /512 dividing q - 1/],
    [() => ring({ n: 128, root: 289 }), /order exactly 256 modulo 3329, as 17 has/],
    [
      () => ring().multiply(ring({ modulo: 'x^n-1' }).prepare([1]), [1]),
      /must be prepared for.*x\^n\+1.*was for.*x\^n-1/,
    ],
    [() => rns({ moduli: [97n, 97] }), /distinct/],
    [() => rns({ moduli: [97n, 101n] }), /moduli\[1\] needs a prime q with 32/],
    [() => rns({ moduli: [2 ** 60] }), /exact number/],
    [() => rns({ moduli: [] }), /number of moduli/],
    [() => rns().toBigInts(new BigUint64Array(32), { centred: true }), /'centred'/],
    [() => findNttPrimes({ bits: 14, n: 1024, count: 2 }), /found 1/],
  ],
  LIMIT_EXCEEDED: [
    [() => ring({ n: 2 ** 20 + 1 }), /at most 1048576/],
    [() => ring({ n: 2 ** 50 }), /at most 1048576/],
    [() => ring({ q: 2 ** 32 + 1 }), /pass a bigint/],
    [() => ring({ q: 2n ** 64n + 1n }), /at most 2\^64/],
    [() => convolve(new Array(2 ** 31), [1], 7), /at most 1048576/],
    [() => rns({ moduli: new Array(65).fill(97n) }), /at most 64/],
    [() => rns({ n: 2 ** 20, moduli: new Array(9).fill(97n) }), /at most 2\^23/],
    [() => rns({ moduli: [2n ** 64n - 2n ** 32n + 1n] }), /below 2\^62/],
    [() => findNttPrimes({ bits: 65, n: 8 }), /at most 64/],
  ],
  INVALID_TYPE: [
    [() => createRing(), /takes \{ n, q, modulo/],
    [() => createRing(256), /takes the options \{ n, q.*got a number/],
    [() => createRnsRing(new Map()), /takes the options \{ n, moduli/],
    [() => findNttPrimes([14, 16]), /takes the options \{ bits.*got an array/],
    [() => rns().toBigInts(new BigUint64Array(32), true), /\{ centered \}, got a boolean/],
    [() => ring({ q: 12289 }).ntt([1], 'bit-reversed'), /out must be a Uint32Array, got a string/],
    [() => ring().dot(new Array(2 ** 31), new Array(2 ** 31)), /a\[0\] must be an array/],
    [() => ring().multiply('1 2', [1]), /a must be an array.*a string/],
    [() => ring().multiply([1], new Float64Array(2)), /b must be.*Float64Array/],
    [
      () => ring().multiply([1, 0.5], [1]),
      /^a\[1\] must be an integer, got a number that is not an integer$/,
    ],
    [() => ring().multiply([2 ** 53], [1]), /use a bigint/],
    [() => ring().multiply(new Array(2), [1]), /a\[0\].*undefined/],
    [() => ring().multiply([1], [1], new Int32Array(256)), /out must be a Uint32Array/],
    [() => ring().add(ring().prepare([1]), [1]), /only multiply and dot/],
    [() => ring().scale([1], 0.5), /^c must be an integer/],
    [() => ring().scale([1], 2 ** 53), /use a bigint/],
    [() => ring().scale([1], [2]), /c must be an integer, got an array/],
    [() => rns().automorphism(new BigUint64Array(32), '3'), /k must be an integer/],
    [() => ring().pointwise(ring().prepare([1]), [1]), /only multiply and dot/],
    [() => ring().convert([1], { ...ring() }), /target must be a ring/],
    [() => ring().convert([1], 3329), /target must be a ring.*a number/],
    [
      () => rns().convert(new BigUint64Array(32), ring({ n: 16 }), new BigUint64Array(16)),
      /out must be a Uint32Array/,
    ],
    [() => ring().dot([1, 2], [3, 4]), /a\[0\] must be an array/],
    [() => ring().dot(new Uint32Array(2), []), /two arrays of polynomials/],
    [() => rns().multiply([1], [1]), /fromCoefficients/],
    [() => ring().center([1], new Uint32Array(256)), /out must be an Int32Array/],
    [() => rns().fromCoefficients([1], []), /out must be a BigUint64Array/],
    [() => ring().add(new Proxy([1], { get: () => NaN }), [1]), /a must have a length/],
  ],
  INVALID_LENGTH: [
    [() => ring().multiply(new Int8Array(257), [1]), /at most 256 coefficients, got 257/],
    [() => ring().multiply([1], [1], new Uint32Array(255)), /256 entries, got 255/],
    [() => ring().center([1], new Int32Array(255)), /256 entries, got 255/],
    [() => ring().dot([[1]], []), /got 1 and 0/],
    [() => rns().ntt(new BigUint64Array(16)), /32 entries, got 16/],
  ],
  NOT_INVERTIBLE: [
    [() => ring({ q: 12289 }).inverse([]), /shares a factor with x\^n\+1 modulo 12289/],
    [() => rns().inverse(rns().fromCoefficients([193])), /modulo 193/],
  ],
  DESTROYED: [
    [() => ring().multiply([1], destroyed()), /b was destroyed/],
    [() => ring().dot([destroyed()], [[1]]), /a\[0\] was destroyed/],
  ],
};

test.for(Object.keys(MISTAKES))('%s', (code) => {
  for (const [mistake, message] of MISTAKES[code]) {
    const error = thrown(mistake);
    expect(error, `${mistake}`).toBeInstanceOf(RingkexError);
    expect(error, `${mistake}`).toMatchObject({ code, message: expect.stringMatching(message) });
  }
});

test('a refused call leaves out untouched', () => {
  const out = new Uint32Array(256).fill(9);
  thrown(() => ring().dot([[1], [1]], [[1], ['x']], out));
  expect(out).toEqual(new Uint32Array(256).fill(9));
});

test('by default a method splits as little as it can', () => {
  for (const method of ['plantard', 'ptntt', 'iptntt', 'karatsuba-ntt']) {
    expect([256, 512, 1024].map((n) => ring({ n, method }).plan.rounds)).toEqual([1, 2, 3]);
  }
  expect(ring({ q: 12289, method: 'plantard' }).plan.rounds).toBe(0);
  expect(ring({ q: 12289, method: 'iptntt' }).plan.rounds).toBe(1);
});

test.for([3329, 12289, 8380417, 8192, 2n ** 64n, 1125899904679937n])(
  'out may be or overlap an input, q = %s',
  (q) => {
    const each = ring({ q });
    for (const offset of [0, 3]) {
      for (const operation of [
        each.multiply,
        each.add,
        each.pointwise,
        (a, _, out) => each.scale(a, -3, out),
        (a, _, out) => each.automorphism(a, 5, out),
        (a, _, out) => each.convert(a, each, out),
        (a, b, out) => each.dot([a, b], [b, b], out),
      ]) {
        const memory = random(resultType(q), 259);
        const [a, out] = [0, offset].map((at) => memory.subarray(at, at + 256));
        const expected = operation(a.slice(), out.slice());
        expect(operation(a, out, out)).toBe(out);
        expect(out).toEqual(expected);
      }
    }
  },
);

test('short, foreign, lying and empty arrays are read for what they hold', () => {
  const expected = product([1, 2, 3], [4, 5], KYBER);
  const lying = Object.defineProperty(Uint16Array.of(1, 2, 3), 'length', { value: 1e6 });
  for (const a of [
    runInNewContext('Int32Array.of(1, 2, 3)'),
    runInNewContext('[1, 2n, 3]'),
    lying,
    Buffer.from([0, 1, 2, 3]).subarray(1),
  ]) {
    expect(big(ring().multiply(a, [4, 5]))).toEqual(expected);
  }
  expect(ring().multiply(new Uint32Array(), [1])).toEqual(new Uint32Array(256));
});

test('a surplus argument is ignored', () => {
  const element = new BigUint64Array(32);
  const calls = [
    [createRing, KYBER],
    [createRnsRing, RNS],
    [findNttPrimes, { bits: 14, n: 16 }],
    [convolve, [1], [1], 7, undefined],
    [ring().center, [1], undefined],
    [rns().fromCoefficients, [1], element],
    [rns().toBigInts, element, {}],
    ...[ring({ q: 12289 }), rns()].flatMap((each) => [
      ...[each.multiply, each.add, each.subtract].map((f) => [f, element, element, undefined]),
      ...[each.ntt, each.intt].map((f) => [f, element, undefined]),
      [each.pointwise, element, element, undefined],
      ...[each.scale, each.automorphism].map((f) => [f, element, 3, undefined]),
      [each.inverse, element.with(0, 1n).with(16, 1n), undefined],
      [each.convert, element, each, undefined],
      [each.dot, [], [], undefined],
      [each.prepare, element, undefined],
    ]),
  ];
  for (const [f, ...args] of calls) {
    const surplus = new Uint32Array(256);
    expect(inspect(f(...args, surplus)), `${f}`).toBe(inspect(f(...args)));
    expect(surplus).toEqual(new Uint32Array(256));
  }
});

test('functions of one argument are callbacks for map and Array.from', () => {
  const [kyber, residues] = [ring(), rns()];
  const [falcon, element] = [ring({ q: 12289 }), residues.fromCoefficients([0, 3])];
  const square = (each) => (prepared) => each.multiply(prepared, prepared);
  for (const [f, item, show = (result) => result] of [
    [kyber.center, [-1, 2]],
    [kyber.prepare, [-1, 2], square(kyber)],
    [residues.fromCoefficients, [-1, 2]],
    [residues.prepare, residues.fromCoefficients([3]), square(residues)],
    [residues.toBigInts, element],
    ...['ntt', 'intt', 'inverse'].flatMap((name) => [
      [falcon[name], [0, 3]],
      [residues[name], element],
    ]),
    [createRing, KYBER, ({ plan }) => plan],
    [createRnsRing, RNS, ({ plans }) => plans],
    [findNttPrimes, { bits: 14, n: 16 }],
  ]) {
    const results = [...[item, item].map(f), ...Array.from([item, item], f)];
    expect(results.map(show)).toEqual(new Array(4).fill(show(f(item))));
  }
});

test.for([
  [3329, Int32Array],
  [2n ** 64n, BigInt64Array],
])('center writes to out, which may be its input, q = %s', ([q, Signed]) => {
  const [{ center }, a] = [ring({ q }), random(Signed, 256)];
  const [expected, out] = [center(a), new Signed(256)];
  expect(center(a, out)).toBe(out);
  expect([out, center(a, a)]).toEqual([expected, expected]);
});

test('fromCoefficients writes to out, which may overlap its input', () => {
  const { fromCoefficients } = rns();
  for (const at of [0, 3, 16, 32]) {
    const memory = random(BigUint64Array, 48);
    const [a, out] = [memory.subarray(at, at + 16), memory.subarray(0, 32)];
    const expected = fromCoefficients(a);
    expect(fromCoefficients(a, out)).toBe(out);
    expect(out).toEqual(expected);
  }
});

test('fromCoefficients reads each coefficient once, so that all primes see the same', () => {
  let reads = 0;
  const counting = Object.defineProperty([0], 0, { get: () => ++reads });
  expect(rns().fromCoefficients(counting)).toEqual(rns().fromCoefficients([1]));
});

test('a prepared polynomial shows nothing, and outlives growth of memory and its tables', () => {
  const [small, a] = [ring(), random(Int16Array, 256)];
  const [prepared, earlier] = [small.prepare(a), small.multiply(a, a)];
  expect(inspect(prepared, { showHidden: true }) + JSON.stringify(prepared)).not.toMatch(/\d\d/);
  if (backend() !== 'js') {
    for (const q of findNttPrimes({ bits: 59, n: 2 ** 19, count: 5 }))
      ring({ n: 2 ** 19, q }).prepare([1]);
  }
  expect(big(earlier)).toEqual(product(a, a, KYBER));
  expect(small.multiply(prepared, a)).toEqual(earlier);
  expect(ring().multiply(prepared, prepared)).toEqual(earlier);
});

test('forged plans and spectra stay in bounds, for every shape', () => {
  const [polyDescribe, polyMultiply, polyTransform] = [
    'polyDescribe',
    'polyMultiply',
    'polyTransform',
  ].map(rawOperation);
  const words = new Uint32Array(table.SHAPE_FACTS_WORDS);
  const statuses = new Set();
  // Every kernel and route that a shape can name, whether or not it exists.
  const bits = facts.polyShape.widths;
  for (let both = 0; both < 2 ** (bits.kernel + bits.route); both++) {
    const [kernel, route] = [both % 2 ** bits.kernel, both >> bits.kernel];
    for (const [n, logSize, rounds] of [
      [2, 1, 0],
      [2, 1, 1],
      [24, 6, 0],
      [61, 6, 1],
      [383, 9, 0],
      [256, 8, 0],
      [256, 8, 3],
    ]) {
      for (const q of [12289n, 65537n, 1125899904679937n]) {
        const shape = table.packPolyShape({
          kernel,
          route,
          logSize,
          rounds,
          primes: 1,
          negacyclic: Number(n % 2 === 0),
          wide: 1,
        });
        if (polyDescribe(shape, n, BigUint64Array.of(q, 0n, 0n, 0n), words)) continue;
        const { planBytes, preparedBytes, scratchBytes } = table.readShapeFacts(words);
        const [plan, prepared] = [planBytes, preparedBytes].map((size) => random(Uint8Array, size));
        const [a, guarded] = [random(Int32Array, n), new BigUint64Array(n + 2)];
        const run = (work) =>
          route === table.ROUTE_VALUES
            ? polyTransform(
                shape,
                n,
                work,
                plan,
                kernel & 1,
                (kernel >> 1) & 1,
                table.KIND_I32,
                a,
                guarded.subarray(1, -1),
              )
            : polyMultiply(
                shape,
                n,
                work,
                plan,
                table.KIND_I32,
                a,
                table.KIND_PREPARED,
                prepared,
                guarded.subarray(1, -1),
              );
        statuses.add(
          `${run(scratchBytes)} ${run(scratchBytes - 1)} ${guarded[0]} ${guarded[n + 1]}`,
        );
      }
    }
  }
  expect([...statuses]).toEqual(['0 1 0 0']);
});

test('1,000 rings at n = 2^14, in one synchronous loop, leave memory bounded', async (context) => {
  if (backend() === 'js') context.skip('the tables are held as on the other backends');
  const growth = Number(await capture(process.execPath, ['test/poly/many-rings.mjs']));
  // Their tables alone come to over 500 MB.
  expect(growth).toBeGreaterThan(0);
  expect(growth).toBeLessThan(300e6);
});
