/** Describes a shape for the caller, as `ring.plan`. */
import type { Route, Shape } from './shape.js';
import type { Plan } from './types.js';

const SPLITS: Partial<Record<Route, string>> = {
  early: 'split by index, multiplied by schoolbook',
  ptntt: 'split by index, with extra transforms for the shifted parts',
  iptntt: "split by index, multiplied by Karatsuba's identity",
  'karatsuba-ntt': "of consecutive coefficients, multiplied by Karatsuba's identity",
};

export function report(n: number, shape: Shape): Plan {
  const { route, rounds, primes, points, lanes } = shape;
  const { bits, method, arithmetic } = shape.kernel;
  const layers = Array.from({ length: Math.floor(Math.log2(points)) }, (_, i) => i + 1);
  const forward = layers.filter((layer) => (shape.forwardReductions >> (layer - 1)) & 1);
  const inverse = layers.filter(
    (layer) => (shape.inverseReductions >> (layers.length - layer)) & 1,
  );
  const clauses = [
    `${points}-point transforms in ${arithmetic} arithmetic`,
    lanes > 1 ? `on ${lanes} lanes of ${bits} bits` : `on ${bits}-bit words`,
    route === 'crt' &&
      `modulo ${primes === 1 ? 'a prime' : `${primes} primes`} of ${bits > 32 ? 49 : 30} bits that can hold the integer product`,
    rounds > 0 && `of ${2 ** rounds} parts ${SPLITS[route]}`,
    points << rounds > n && route !== 'karatsuba-ntt' && `folded back to ${n} coefficients`,
  ];
  return Object.freeze({
    method: route === 'direct' || route === 'early' || route === 'values' ? method : route,
    rounds,
    transformSize: points,
    primes,
    arithmetic,
    laneBits: bits,
    lanes,
    reductions: Object.freeze({ forward: Object.freeze(forward), inverse: Object.freeze(inverse) }),
    tableBytes: shape.planBytes,
    summary: clauses.filter(Boolean).join(', '),
  });
}
