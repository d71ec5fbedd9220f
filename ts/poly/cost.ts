/**
 * An estimate of a product's time, by which `auto` compares shapes. The figures are roughly nanoseconds,
 * fitted to the times of `npm run bench -- sweep --all`. Only their ratios matter. Each kernel's own
 * costs are in its descriptor, and those here are the same for all kernels.
 */
import type { Shape } from './shape.js';

interface Costs {
  /** For each byte of a spectrum: converting it from and to residues, and adding it to another. */
  readonly move: number;
  readonly sum: number;
  /** For each pass of a kernel over a part, however short. */
  readonly pass: number;
  /** For each coefficient, if residues of 32 bits go through a kernel of 64. */
  readonly widen: number;
  /** What `crt` adds for a prime, and for each coefficient: summed in lanes, or one at a time. */
  readonly prime: number;
  readonly inLanes: number;
  readonly singly: number;
}

/** Short transforms run at 256 bits on the same CPU, so these are in the units of the next. */
const VECTORS_OF_512_BITS: Costs = {
  move: 0.0947,
  sum: 0.0146,
  pass: 6.8,
  widen: 0.911,
  prime: 41.7,
  inLanes: 0.288,
  singly: 1.7,
};

const VECTORS_OF_256_BITS: Costs = {
  move: 0.132,
  sum: 0.0388,
  pass: 0,
  widen: 3.54,
  prime: 36.6,
  inLanes: 0.378,
  singly: 2.1,
};

/** The `js` backend uses these too. */
const VECTORS_OF_128_BITS: Costs = {
  move: 0.342,
  sum: 0.13,
  pass: 2.7,
  widen: 6.83,
  prime: 117,
  inLanes: 1.6,
  singly: 6,
};

const COSTS: Record<number, Costs> = {
  128: VECTORS_OF_128_BITS,
  256: VECTORS_OF_256_BITS,
  512: VECTORS_OF_512_BITS,
};

/** Infinite for a kernel that is never the fastest. */
export function costOf(n: number, q: bigint, shape: Shape): number {
  const { kernel, route, rounds, primes, points, lanes } = shape;
  const { bits } = kernel;
  const vectorBits = Math.max(128, lanes * bits);
  const own = kernel.costs?.[vectorBits];
  if (!own) return Infinity;
  const { layer, product, above61Bits = 1 } = own;
  const costs = COSTS[vectorBits]!;

  // These counts follow core-c/poly/parts.c and routes/early.c. Of the m parts, m - 1 wrap around,
  // which takes one more product each.
  const m = 2 ** rounds;
  const inPairs = route === 'iptntt';
  const products = (inPairs ? (m * (m + 1)) / 2 : m * m) + m - 1;
  const sums = inPairs ? 2 * m * (m - 1) : 0;

  // A short part is padded, and the padding takes as long as the rest.
  const bytes = shape.sumBytes / primes / m;
  const padded = (8 * bytes) / bits;
  const layers = Math.floor(Math.log2(points)) * (q > 2 ** 61 ? above61Bits : 1);
  // Parts are moved twice, as they must also be sorted.
  const transforms = m * (padded * layers * layer + bytes * (m > 1 ? 2 : 1) * costs.move);
  const arithmetic = products * padded * product + sums * bytes * costs.sum;
  const passes = (3 * m + products + sums) * costs.pass;

  const common = transforms + arithmetic + passes;

  // Residues are widened 64 at a time, and recombined 16 at a time.
  if (route !== 'crt')
    return common + (bits === 64 && q < 2 ** 32 ? Math.max(64, n) * costs.widen : 0);
  const inLanes = bits === 64 || q <= 2 ** 31 || (q & (q - 1n)) === 0n;
  return (
    primes * (common + costs.prime + Math.max(16, n) * (inLanes ? costs.inLanes : costs.singly))
  );
}
