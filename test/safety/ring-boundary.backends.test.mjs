import { RingkexError } from 'ringkex';
import { convolve, createRing, createRnsRing } from 'ringkex/poly';
import { describe, expect, test } from 'vitest';
import { seeded, thrown } from '../../support/data.mjs';
import { IMITATIONS, SHORT, UNUSUAL, detach } from '../../support/boundary/buffers.mjs';

const n = 32;
const modulo = 'x^n+1';
const DIGITS = { bits: 4, levels: 2 };

/** A view of a WASM memory that has grown since. */
function stale(like) {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const view = new like.constructor(memory.buffer, 0, like.length);
  memory.grow(1);
  return view;
}

const isLost = (how) => /detached|past the end/.test(how);
const shortOnes = (lost) => Object.entries(SHORT).filter(([how]) => isLost(how) === lost);

/** Arrays that have lost their buffer, and arrays that only hold too little. */
const LOST = [...shortOnes(true), ['stale', stale]];
const SHORTENED = shortOnes(false);

/** Each gives a copy of an array, and a function that makes the copy lose its buffer. */
const LOSSES = {
  detached(like) {
    const array = like.slice();
    return [array, () => array.length && detach(array)];
  },
  'left past the end of its buffer'(like) {
    const { buffer } = UNUSUAL.resizable(like);
    return [new like.constructor(buffer, 0, like.length), () => buffer.resize(0)];
  },
};

/** A copy of a plain array, which runs the action whenever its last item is read. */
const withGetter = (items, action) =>
  Object.defineProperty([...items], items.length - 1, {
    get() {
      action();
      return items.at(-1);
    },
  });

/** As `withGetter`, for any item, by a proxy. */
const withProxy = (items, action) =>
  new Proxy(items, {
    get(target, key) {
      if (key !== 'length') action();
      return target[key];
    },
  });

const codeOf = (action) => thrown(action).code;

function outcomeOf(action) {
  try {
    return action().join();
  } catch (error) {
    if (!(error instanceof RingkexError)) throw error;
    return error.code;
  }
}

describe.for([
  ['16-bit lanes', () => createRing({ n, q: 12289, modulo }), Uint32Array, n],
  ['crt', () => createRing({ n, q: 2n ** 64n, modulo }), BigUint64Array, n],
  ['RNS', () => createRnsRing({ n, moduli: [12289n, 65537n], modulo }), BigUint64Array, 2 * n],
])('%s', ([name, create, Kind, length]) => {
  const random = seeded(name);
  const [a, b] = [0, 1].map(() => new Kind(random.bytes(length * Kind.BYTES_PER_ELEMENT).buffer));

  const isRns = name === 'RNS';
  const unaries = (ring) => [
    ...((ring.root ?? ring.roots) ? [ring.ntt, ring.intt] : []),
    (x, out) => ring.scale(x, -7, out),
    (x, out) => ring.automorphism(x, 3, out),
    (x, out) => ring.shift(x, 5, out),
    (x, out) => ring.rescale(x, ring, out),
    (x, out) => ring.convert(x, ring, out),
  ];
  const inverses = (ring) => ((ring.root ?? ring.roots) ? [ring.inverse] : []);

  /** The calls that take an element of the ring, and those that take a polynomial of any length. */
  const elementReaders = (ring) => [
    ...[ring.multiply, ring.add, ring.subtract, ring.pointwise].flatMap((f) => [
      (x) => f(x, b),
      (x) => f(b, x),
    ]),
    (x) => ring.multiply(ring.prepare(x), b),
    (x) => ring.dot([b, x], [x, b]),
    ...unaries(ring),
    ring.toBytes,
    ...(isRns ? [ring.toBigInts] : [ring.center, (x) => ring.decompose(x, DIGITS)]),
  ];
  const convolvers = [(x) => convolve(x, b, 257), (x) => convolve(b, x, 257)];
  const readers = (ring) => [...elementReaders(ring), ...convolvers];
  const writers = (ring) => [
    ring.multiply,
    ring.add,
    ring.subtract,
    ring.pointwise,
    (x, y, out) => ring.dot([x, y], [y, y], out),
    (x, _, out) => ring.fromBytes(ring.toBytes(x), out),
    ...[...unaries(ring), ...inverses(ring)].map((f) => (x, _, out) => f(x, out)),
  ];

  test('reads unusual arrays by what they hold, and refuses lost ones and imitations', () => {
    for (const read of [...readers(create()), ...inverses(create())]) {
      for (const [how, make] of Object.entries(UNUSUAL))
        expect(read(make(a)), how).toEqual(read(a));
      for (const [how, make] of [...LOST, ...Object.entries(IMITATIONS)])
        expect(
          codeOf(() => read(make(a))),
          how,
        ).toBe('INVALID_TYPE');
    }
  });

  test('reads short arrays by what they hold, except as RNS elements', () => {
    const ring = create();
    for (const [how, make] of SHORTENED) {
      for (const read of isRns ? convolvers : readers(ring))
        expect(read(make(a)), how).toEqual(read(new Kind(make(a))));
      for (const read of isRns ? elementReaders(ring) : [])
        expect(
          codeOf(() => read(make(a))),
          how,
        ).toBe('INVALID_LENGTH');
    }
  });

  test('writes to unusual arrays, and refuses short and lost ones', () => {
    for (const write of writers(create())) {
      for (const [how, make] of Object.entries(UNUSUAL)) {
        const out = make(a);
        write(a, b, out);
        expect(new Kind(out), how).toEqual(write(a, b));
      }
      for (const [how, make] of SHORTENED)
        expect(
          codeOf(() => write(a, b, make(a))),
          how,
        ).toBe('INVALID_LENGTH');
      for (const [how, make] of LOST)
        expect(
          codeOf(() => write(a, b, make(a))),
          how,
        ).toBe('INVALID_TYPE');
    }
  });

  test('reads unusual bytes and seeds by what they hold, and refuses short and lost ones', () => {
    const ring = create();
    for (const [read, bytes] of [
      [ring.fromBytes, ring.toBytes(a)],
      [(seed) => ring.sample('uniform', { seed, nonce: 0 }), random.bytes(32)],
    ]) {
      for (const [how, make] of Object.entries(UNUSUAL))
        expect(read(make(bytes)), how).toEqual(read(bytes));
      for (const [code, cases] of [
        ['INVALID_LENGTH', SHORTENED],
        ['INVALID_TYPE', LOST],
      ])
        for (const [how, make] of cases)
          expect(
            codeOf(() => read(make(bytes))),
            how,
          ).toBe(code);
    }
  });

  test('gives the right result wherever out overlaps its inputs', () => {
    for (const write of writers(create())) {
      for (const start of [1, length - 1, length, length + 1, 2 * length - 1, 2 * length + 1]) {
        const memory = new Kind(4 * length);
        const [x, y, out] = [length, 2 * length, start].map((at) =>
          memory.subarray(at, at + length),
        );
        x.set(a);
        y.set(b);
        write(x, y, out);
        expect(out, `out at ${start}`).toEqual(write(a, b));
      }
    }
  });

  /** Calls that take the factor x, and a list to which `trap` has added a getter or a proxy. */
  const lateProducts = (ring) => [
    (x, trap) => ring.dot([x], trap([b])),
    (x, trap) => ring.dot([x, b], trap([b, b])),
    ...(isRns
      ? []
      : [
          (x, trap) => ring.multiply(x, trap([1])),
          (x, trap) => ring.multiply(trap([1]), x),
          (x, trap) => ring.dot([x, b], [b, trap([1])]),
          (x, trap) => ring.dot([trap([1]), b], [b, x]),
        ]),
  ];

  test.for([withGetter, withProxy])(
    'takes an array as it is after a getter has detached or shrunk it, %#',
    (trapped) => {
      const ring = create();
      const calls = [
        ...lateProducts(ring),
        (x, trap) => convolve(x, trap([1]), 257),
        (x, trap) => convolve(trap([1]), x, 257),
        (x, trap) => convolve(a, trap([1]), Kind === Uint32Array ? 257 : 257n, x),
        (x, trap) => ring.dot([a], trap([b]), x),
        ...(isRns
          ? [(x, trap) => ring.fromCoefficients(trap([1]), x)]
          : [
              (x, trap) => ring.decompose(x, DIGITS, trap([n, n].map((k) => new Int32Array(k)))),
              (x, trap) => ring.add(x, trap([1])),
              (x, trap) => ring.subtract(trap([1]), x),
              ...writers(ring).map((write) => (x, trap) => write(trap([1]), b, x)),
            ]),
      ];
      for (const call of calls) {
        for (const [how, make] of Object.entries(LOSSES)) {
          const [x, spoil] = make(a);
          const trap = (items) => trapped(items, spoil);
          expect(
            codeOf(() => call(x, trap)),
            `${how}: ${call}`,
          ).toBe('INVALID_TYPE');
        }
        const [early, late] = [a, a].map(UNUSUAL.resizable);
        const shrink = (array) => array.buffer.resize(Kind.BYTES_PER_ELEMENT);
        shrink(early);
        const expected = outcomeOf(() => call(early, (items) => items));
        const actual = outcomeOf(() => call(late, (items) => trapped(items, () => shrink(late))));
        expect(actual, `shrunk: ${call}`).toBe(expected);
      }
    },
  );

  test('refuses a prepared factor that is destroyed during the call', () => {
    const ring = create();
    for (const call of lateProducts(ring)) {
      const prepared = ring.prepare(a);
      const trap = (items) => withGetter(items, () => prepared.destroy());
      expect(
        codeOf(() => call(prepared, trap)),
        `${call}`,
      ).toBe('DESTROYED');
    }
  });

  test('may be used by a getter in the middle of a call', () => {
    const ring = create();
    const trap = (items) => withGetter(items, () => ring.dot([b], [a]));
    for (const call of lateProducts(ring))
      expect(call(a, trap), `${call}`).toEqual(call(a, (items) => items));
  });

  test('refuses forged prepared polynomials', () => {
    const ring = create();
    const real = ring.prepare(a);
    const foreign = createRing({ n, q: 7681, modulo }).prepare([1]);
    for (const forged of [{ ...real }, Object.create(real), new Proxy(real, {}), foreign]) {
      expect(thrown(() => ring.multiply(forged, b))).toBeInstanceOf(RingkexError);
    }
    expect(ring.multiply(real, b)).toEqual(ring.multiply(a, b));
  });
});

test.for(LOST)('refuses moduli, coefficients and a signed out that are %s', ([, make]) => {
  const moduli = BigUint64Array.of(12289n, 65537n);
  const rns = createRnsRing({ n, moduli, modulo });
  const calls = [
    () => createRnsRing({ n, moduli: make(moduli), modulo }),
    () => rns.fromCoefficients(make(new Int16Array(n))),
    () => rns.fromCoefficients([1], make(new BigUint64Array(2 * n))),
    () => createRing({ n, q: 12289, modulo }).center([1], make(new Int32Array(n))),
    () =>
      createRing({ n, q: 17, modulo }).decompose([1], { bits: 5, levels: 1 }, [
        make(new Int32Array(n)),
      ]),
    () => convolve(make(moduli), [], 257),
  ];
  expect(calls.map(codeOf)).toEqual(calls.map(() => 'INVALID_TYPE'));
});
