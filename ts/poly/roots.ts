/** The root of unity that a ring's `ntt` uses: the default, or the caller's. All of it is public. */
import { cached } from './cache.js';
import { isPrime, nearbyPrime, power, primeFactors, residueOf } from './numbers.js';
import { type Parameters, invalid, moduloOf, orderOf, show } from './options.js';

/** Whether q is a prime with a root of the order that this ring's `ntt` needs. */
export const hasRoot = (ring: Parameters): boolean =>
  (ring.q - 1n) % BigInt(orderOf(ring)) === 0n && isPrime(ring.q);

/** Returns a test of whether a number has exactly this order modulo q. */
function orderTest(order: bigint, q: bigint): (x: bigint) => boolean {
  const factors = primeFactors(order);
  return (x) => factors.every((p) => power(x, order / p, q) !== 1n) && power(x, order, q) === 1n;
}

/** Factoring q - 1 can take milliseconds, so rings of all sizes share the result. */
function smallestGenerator(q: bigint): bigint {
  return cached(`generator,${q}`, 0, () => {
    const generates = orderTest(q - 1n, q);
    let g = 1n;
    while (!generates(g)) g++;
    return { g };
  })().g;
}

/** For an even order. Its roots are the powers of any one of them with exponents coprime to it. */
function smallestRoot(q: bigint, order: number): bigint {
  const isRoot = orderTest(BigInt(order), q);
  let any = 1n;
  for (let base = 2n; !isRoot(any); base++) any = power(base, (q - 1n) / BigInt(order), q);
  const factors = primeFactors(BigInt(order)).map(Number);
  const square = (any * any) % q;
  let smallest = any;
  for (let exponent = 1, root = any; exponent < order; exponent += 2, root = (root * square) % q) {
    if (root < smallest && factors.every((p) => exponent % p)) smallest = root;
  }
  return smallest;
}

/**
 * For x^n+1, the smallest root of order 2n, as in FIPS 204. For x^n-1, g^((q-1)/n) for the smallest
 * generator g, so that the roots of all sizes are powers of one another. The ring must have a root.
 */
export function defaultRoot({ n, q, negacyclic }: Parameters): bigint {
  return negacyclic ? smallestRoot(q, 2 * n) : power(smallestGenerator(q), (q - 1n) / BigInt(n), q);
}

export function refuseRootless(what: string, ring: Parameters): never {
  const { n, q } = ring;
  const order = orderOf(ring);
  const found = isPrime(q) ? `${order} does not divide ${q - 1n}` : `${q} is not prime`;
  invalid(
    `${what} needs a prime q with ${order} dividing q - 1 (for n = ${n} and ${moduloOf(ring)}), ` +
      `but ${found}; q = ${nearbyPrime(q, order)} would work`,
  );
}

/** Checks a root that the caller gave, and reduces it modulo q. */
export function readRoot(name: string, root: unknown, ring: Parameters): bigint {
  const order = orderOf(ring);
  if (!hasRoot(ring)) refuseRootless(`the option ${name}`, ring);
  if (typeof root === 'bigint' || Number.isSafeInteger(root)) {
    const residue = residueOf(BigInt(root as number | bigint), ring.q);
    if (orderTest(BigInt(order), ring.q)(residue)) return residue;
  }
  invalid(
    `${name} must have order exactly ${order} modulo ${ring.q}, as ${defaultRoot(ring)} has, got ${show(root)}`,
  );
}
