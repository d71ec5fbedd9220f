/** Number theory on public parameters. Nothing here is constant time. */

export const isPowerOfTwo = (n: number): boolean => (n & (n - 1)) === 0;

/** The exponent of the least power of two that is at least n. */
export const ceilLog2 = (n: number): number => 32 - Math.clz32(n - 1);

/** The bits that a residue modulo q takes. */
export const residueBits = (q: bigint): number => (q - 1n).toString(2).length;

export function residueOf(value: bigint, q: bigint): bigint {
  const remainder = value % q;
  return remainder < 0n ? remainder + q : remainder;
}

export function power(base: bigint, exponent: bigint, q: bigint): bigint {
  let result = 1n;
  for (; exponent > 0n; exponent >>= 1n, base = (base * base) % q) {
    if (exponent & 1n) result = (result * base) % q;
  }
  return result;
}

/** 1/a modulo an m that is coprime to it: (1 + m * k) / a, for the k that makes that whole. */
export function inverseOfCoprime(a: bigint, m: bigint): bigint {
  a %= m;
  return a === 1n ? 1n : (1n + m * (a - inverseOfCoprime(m, a))) / a;
}

/** 1/k modulo m, by Euclid's algorithm, for 0 <= k < m. Undefined if they have a common factor. */
export function inverseModulo(k: number, m: number): number | undefined {
  // Each remainder is its multiple times k, modulo m.
  let remainder = m;
  let next = k;
  let multiple = 0;
  let nextMultiple = 1;
  while (next > 0) {
    const rest = remainder % next;
    const restMultiple = multiple - ((remainder - rest) / next) * nextMultiple;
    remainder = next;
    next = rest;
    multiple = nextMultiple;
    nextMultiple = restMultiple;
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

const gcd = (a: bigint, b: bigint): bigint => (b ? gcd(b, a % b) : a);

/** How many differences are multiplied together for each gcd, which costs far more than a product. */
const GCD_BATCH = 128;

/**
 * A proper factor of the composite m, by Pollard's rho method with Brent's cycle detection. It
 * iterates x^2 + c, and takes about sqrt(p) steps to find the prime p. If one batch finds every
 * factor at once, it starts again with the next c.
 */
function properFactor(m: bigint, c = 1n): bigint {
  let x = 2n;
  for (let length = 1; ; length *= 2) {
    const start = x;
    let product = 1n;
    for (let step = 1; step <= length; step++) {
      x = (x * x + c) % m;
      product = (product * (x > start ? x - start : start - x)) % m;
      if (step < length && step % GCD_BATCH) continue;
      const factor = gcd(m, product);
      if (factor > 1n) return factor < m ? factor : properFactor(m, c + 1n);
    }
  }
}

/** Rho is slow to separate small primes, so those below this are found by trial division. */
const TRIAL_LIMIT = 256n;

/** The distinct prime factors of m, for 1 <= m < 2^64. */
export function primeFactors(m: bigint): bigint[] {
  const factors = new Set<bigint>();
  for (let p = 2n; p < TRIAL_LIMIT && m > 1n; p++) {
    for (; m % p === 0n; m /= p) factors.add(p);
  }
  const split = (part: bigint): void => {
    if (isPrime(part)) return void factors.add(part);
    const factor = properFactor(part);
    split(factor);
    split(part / factor);
  };
  if (m > 1n) split(m);
  return [...factors];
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
