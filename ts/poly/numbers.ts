/** Number theory on public parameters. Nothing here is constant time. */

export const isPowerOfTwo = (n: number): boolean => (n & (n - 1)) === 0;

/** The exponent of the least power of two that is at least n. */
export const ceilLog2 = (n: number): number => 32 - Math.clz32(n - 1);

export const residueOf = (value: bigint, q: bigint): bigint => ((value % q) + q) % q;

export function power(base: bigint, exponent: bigint, q: bigint): bigint {
  let result = 1n;
  for (; exponent > 0n; exponent >>= 1n, base = (base * base) % q) {
    if (exponent & 1n) result = (result * base) % q;
  }
  return result;
}

export const inverseModPrime = (a: bigint, q: bigint): bigint => power(a % q, q - 2n, q);

/** 1/k modulo m, by Euclid's algorithm, for 0 <= k < m. Undefined if they have a common factor. */
export function inverseModulo(k: number, m: number): number | undefined {
  // Each remainder is its multiple times k, modulo m.
  let [remainder, next, multiple, nextMultiple] = [m, k, 0, 1];
  while (next > 0) {
    const quotient = Math.floor(remainder / next);
    [remainder, next] = [next, remainder - quotient * next];
    [multiple, nextMultiple] = [nextMultiple, multiple - quotient * nextMultiple];
  }
  return remainder === 1 ? (multiple + m) % m : undefined;
}

/** Miller-Rabin with these bases has no false answer below 2^64. */
const BASES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];

export function isPrime(q: bigint): boolean {
  if (q < 2n || BASES.some((base) => q % base === 0n)) return BASES.includes(q);
  const twos = (q - 1n) & (1n - q);
  return BASES.every((base) => {
    let x = power(base, (q - 1n) / twos, q);
    if (x === 1n) return true;
    for (let step = 2n; step < twos && x !== q - 1n; step *= 2n) x = (x * x) % q;
    return x === q - 1n;
  });
}

export const hasRoot = (q: bigint, order: number): boolean =>
  (q - 1n) % BigInt(order) === 0n && isPrime(q);

function primeFactors(n: number): number[] {
  const factors = [];
  for (let p = 2; p * p <= n; p++) {
    if (n % p === 0) factors.push(p);
    while (n % p === 0) n /= p;
  }
  return n > 1 ? [...factors, n] : factors;
}

export function hasOrder(root: bigint, order: number, q: bigint): boolean {
  const isOne = (exponent: number): boolean => power(root, BigInt(exponent), q) === 1n;
  return isOne(order) && !primeFactors(order).some((p) => isOne(order / p));
}

/** The roots of one order are the powers of any of them with exponents prime to that order. */
export function smallestRoot(q: bigint, order: number): bigint {
  let any = 1n;
  for (let base = 2n; !hasOrder(any, order, q); base++)
    any = power(base, (q - 1n) / BigInt(order), q);
  const factors = primeFactors(order);
  const step = order % 2 ? 1 : 2;
  const ratio = power(any, BigInt(step), q);
  let smallest = any;
  for (
    let exponent = 1, root = any;
    exponent < order;
    exponent += step, root = (root * ratio) % q
  ) {
    if (root < smallest && factors.every((p) => exponent % p)) smallest = root;
  }
  return smallest;
}

/** The primes that are 1 modulo `order`, from `start` in one direction, while within (low, high). */
export function* primesWithRoot(
  order: number,
  start: bigint,
  direction: 1n | -1n,
  low: bigint,
  high: bigint,
): Generator<bigint> {
  const step = BigInt(order);
  let q = start + direction * residueOf(direction * (1n - start), step);
  for (; q > low && q < high; q += direction * step) if (isPrime(q)) yield q;
}

/** A prime near q that has a root of this order, and if possible fits the same word. */
export function nearbyPrime(q: bigint, order: number): bigint {
  const limit = 1n << (q <= 1n << 32n ? 32n : 64n);
  const [above] = primesWithRoot(order, q, 1n, 1n, limit);
  if (above) return above;
  const [below] = primesWithRoot(order, q - 1n, -1n, 1n, limit);
  return below!;
}
