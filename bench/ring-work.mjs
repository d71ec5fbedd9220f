/**
 * Checks and times work with rings other than one product. An implementation is a commit's
 * `ringkex/poly`. Each job takes that and random `words`, and returns a step that gives its results.
 */
import { timerOf } from './measure.mjs';

const modulo = 'x^n+1';
const several = (length, make) => Array.from({ length }, make);

/** What a program had to do itself before rings had `shift`, `decompose` and `prepare(a, out)`. */
const BY_HAND = {
  rotateAndSubtract(a, k, out) {
    for (let i = 0; i < k; i++) out[i] = -a[a.length - k + i] - a[i];
    for (let i = k; i < a.length; i++) out[i] = a[i - k] - a[i];
  },
  decompose(a, [low, middle, high]) {
    for (let i = 0; i < a.length; i++) {
      const rounded = ((a[i] >> 10) + 1) >> 1;
      const rest = (rounded + 64) >> 7;
      const top = (rest + 64) >> 7;
      low[i] = rounded - (rest << 7);
      middle[i] = rest - (top << 7);
      high[i] = top;
    }
  },
};

/** One step of a blind rotation: accumulator + key * digits(accumulator * x^k - accumulator). */
function tfheStep({ createRing }, words) {
  const [n, k, gadget] = [1024, 333, { bits: 7, levels: 3 }];
  const ring = createRing({ n, q: 2 ** 32, modulo });
  const accumulator = several(2, () => words(Uint32Array, n));
  const key = several(2, () => several(6, () => ring.prepare(words(Uint32Array, n))));
  const [difference, ...results] = several(3, () => new Uint32Array(n));
  const digits = several(3, () => new Int32Array(n));
  const factors = several(6, () => ring.prepare([]));
  return () => {
    accumulator.forEach((a, i) => {
      if (ring.decompose) {
        ring.decompose(ring.subtract(ring.shift(a, k, difference), a, difference), gadget, digits);
        digits.forEach((digit, level) => ring.prepare(digit, factors[3 * i + level]));
      } else {
        BY_HAND.rotateAndSubtract(a, k, difference);
        BY_HAND.decompose(difference, digits);
        digits.forEach((digit, level) => (factors[3 * i + level] = ring.prepare(digit)));
      }
    });
    results.forEach((out, i) => ring.add(ring.dot(factors, key[i], out), accumulator[i], out));
    return results;
  };
}

function rnsAdd({ createRnsRing, findNttPrimes }, words) {
  const [n, count] = [8192, 4];
  const ring = createRnsRing({ n, moduli: findNttPrimes({ bits: 59, n, count }), modulo });
  const [a, b, out] = several(3, () => words(BigUint64Array, n * count));
  return () => [ring.add(a, b, out)];
}

/** Both commits allocate the result, as an earlier one takes no `out`. */
function convolve761({ convolve }, words) {
  const [a, b] = several(2, () => words(Uint32Array, 761).map((word) => word % 4591));
  return () => [convolve(a, b, 4591)];
}

const JOBS = { tfheStep, rnsAdd, convolve761 };

/** Makes arrays whose contents are the same for each contender. */
function wordSource() {
  let state = 1;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0);
  return (Words, count) =>
    new Words(Uint32Array.from({ length: (count * Words.BYTES_PER_ELEMENT) / 4 }, next).buffer);
}

export function ringWork({ job }) {
  return {
    async open(entrant) {
      const library = await entrant.rings?.();
      return library && { step: JOBS[job](library, wordSource()) };
    },

    check(contenders) {
      const results = contenders.map(({ api }) => api.step().join());
      const odd = results.findIndex((result) => result !== results[0]);
      if (odd >= 0) throw new Error(`${contenders[odd].name} disagrees with ${contenders[0].name}`);
    },

    timer: ({ step }) => timerOf(step),
  };
}
