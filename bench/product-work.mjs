/**
 * Checks and times implementations of a product in a ring. An implementation has
 * `multiply(a, b, out)` over typed arrays, and `timer('product')` if it keeps its own clock.
 */
import { timerOf } from './measure.mjs';

function randomElement({ n, moduli, Words }) {
  const word = Words === Uint32Array ? Number : BigInt;
  const bits = () => BigInt(Math.floor(Math.random() * 2 ** 32));
  return Words.from({ length: n * moduli.length }, (_, i) =>
    word(((bits() << 32n) | bits()) % moduli[Math.floor(i / n)]),
  );
}

/** One entry of the product, by the schoolbook sum. */
function expectedEntry({ n, moduli, modulo }, a, b, index) {
  const degree = index % n;
  const start = index - degree;
  const q = moduli[start / n];
  let sum = 0n;
  for (let i = 0; i < n; i++) {
    const term = BigInt(a[start + i]) * BigInt(b[start + ((degree - i + n) % n)]);
    sum += i <= degree || modulo === 'x^n-1' ? term : -term;
  }
  return ((sum % q) + q) % q;
}

const same = (a, b) => a.every((value, i) => value === b[i]);

export function productWork({ ring }) {
  const [a, b] = [randomElement(ring), randomElement(ring)];
  const samples = [0, a.length - 1].map((index) => [index, expectedEntry(ring, a, b, index)]);
  return {
    open: (entrant) => entrant.product?.(ring),

    /**
     * Checks that each contender gives the same product as the first, and does not change the
     * operands.
     */
    async check(contenders) {
      let first;
      for (const { name, api } of contenders) {
        const [left, right, out] = [a.slice(), b.slice(), new ring.Words(a.length)];
        await api.multiply(left, right, out);
        first ??= out;
        if (!same(left, a) || !same(right, b)) throw new Error(`${name} overwrites its operands`);
        if (samples.some(([index, value]) => BigInt(out[index]) !== value)) {
          throw new Error(`${name} disagrees with the schoolbook product`);
        }
        if (!same(out, first)) throw new Error(`${name} disagrees with ${contenders[0].name}`);
      }
    },

    timer(api) {
      const out = new ring.Words(a.length);
      return api.timer?.('product') ?? timerOf(() => api.multiply(a, b, out));
    },
  };
}
