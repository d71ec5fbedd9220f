import { RingkexError } from 'ringkex';
import { convolve, createRing, createRnsRing } from 'ringkex/poly';
import { describe, expect, test } from 'vitest';
import { seeded, thrown } from '../support/data.mjs';
import { IMITATIONS, SHORT, UNUSUAL, detach } from './boundary/buffers.mjs';

const n = 32;
const modulo = 'x^n+1';

/** A plain copy of what an array really holds. */
const held = (array, Kind) => {
  try {
    return new Kind(array);
  } catch {
    return new Kind(0);
  }
};

/** The call's result, or undefined if it is refused with one of our errors. */
function outcome(action) {
  try {
    return action();
  } catch (error) {
    expect(error).toBeInstanceOf(RingkexError);
  }
}

describe.for([
  ['16-bit lanes', () => createRing({ n, q: 12289, modulo }), Uint32Array, n],
  ['crt', () => createRing({ n, q: 2n ** 64n, modulo }), BigUint64Array, n],
  ['RNS', () => createRnsRing({ n, moduli: [12289n, 65537n], modulo }), BigUint64Array, 2 * n],
])('%s', ([name, create, Kind, length]) => {
  const random = seeded(name);
  const [a, b] = [0, 1].map(() => new Kind(random.bytes(length * Kind.BYTES_PER_ELEMENT).buffer));

  const readers = (ring) => [
    (x) => ring.multiply(x, b),
    (x) => ring.subtract(b, x),
    (x) => ring.multiply(ring.prepare(x), b),
    (x) => ring.dot([b, x], [x, b]),
    (x) => convolve(x, b, 257),
    ...((ring.root ?? ring.roots) ? [(x) => ring.ntt(x), (x) => ring.intt(x)] : []),
  ];
  const writers = (ring) => [
    (x, y, out) => ring.multiply(x, y, out),
    (x, y, out) => ring.add(x, y, out),
    (x, y, out) => ring.dot([x, y], [y, y], out),
  ];

  test('reads unusual and shrunken arrays by what they hold', () => {
    for (const read of readers(create())) {
      for (const [how, make] of Object.entries(UNUSUAL))
        expect(read(make(a)), how).toEqual(read(a));
      for (const [how, make] of Object.entries(SHORT)) {
        const result = outcome(() => read(make(a)));
        if (result) expect(result, how).toEqual(read(held(make(a), Kind)));
      }
      for (const [how, make] of Object.entries(IMITATIONS)) {
        expect(thrown(() => read(make(a))).code, how).toBe('INVALID_TYPE');
      }
    }
  });

  test('writes to unusual arrays, and refuses short ones', () => {
    for (const write of writers(create())) {
      for (const [how, make] of Object.entries(UNUSUAL)) {
        const out = make(a);
        write(a, b, out);
        expect(held(out, Kind), how).toEqual(write(a, b));
      }
      for (const [how, make] of Object.entries(SHORT)) {
        expect(thrown(() => write(a, b, make(a))).code, how).toBe('INVALID_LENGTH');
      }
    }
  });

  test('gives the right result, or refuses, wherever out overlaps its inputs', () => {
    for (const write of writers(create())) {
      for (const start of [1, length - 1, length, length + 1, 2 * length - 1, 2 * length + 1]) {
        const memory = new Kind(4 * length);
        const [x, y, out] = [length, 2 * length, start].map((at) =>
          memory.subarray(at, at + length),
        );
        x.set(a);
        y.set(b);
        if (outcome(() => write(x, y, out))) expect(out, `out at ${start}`).toEqual(write(a, b));
      }
    }
  });

  test('survives getters that detach arguments, or use the ring, in the middle of a call', () => {
    const ring = create();
    const expected = ring.dot([a, b], [b, b]);
    const withGetter = (action) => Object.defineProperty([a, b], 1, { get: () => (action(), b) });

    expect(
      ring.dot(
        withGetter(() => ring.dot([b], [a])),
        [b, b],
      ),
    ).toEqual(expected);

    const out = a.slice();
    const detaching = withGetter(() => out.length && detach(out));
    expect(outcome(() => ring.dot(detaching, [b, b], out))).toBeUndefined();

    const prepared = ring.prepare(b);
    const result = outcome(() =>
      ring.dot(
        withGetter(() => prepared.destroy()),
        [prepared, prepared],
      ),
    );
    if (result) expect(result).toEqual(expected);
    expect(ring.dot([a, b], [b, b])).toEqual(expected);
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
