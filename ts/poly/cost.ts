/**
 * An estimate of a product's time, by which `auto` compares shapes. The figures are roughly nanoseconds,
 * fitted to the times of `npm run bench -- sweep --all`. Only their ratios matter.
 */
import { KERNELS, type Kernel, type Shape } from './shape.js';

interface Costs {
  /** For each point: one layer of all three transforms, and a product of spectra. */
  readonly kernels: Partial<Record<Kernel, readonly [layer: number, product: number]>>;
  /** How much longer a layer of `shoup64` takes above 2^61, where each product must be folded. */
  readonly tight: number;
  /** For each byte of a spectrum: getting it from and to residues, and adding it to another. */
  readonly move: number;
  readonly sum: number;
  /** For each pass of a kernel over a part, however short. */
  readonly pass: number;
  /** For each coefficient, if residues of 32 bits go through a kernel of 64. */
  readonly widen: number;
  /** What `crt` adds for a prime, and for each of its coefficients: up to q = 2^31, and above. */
  readonly prime: number;
  readonly narrow: number;
  readonly wide: number;
}

const VECTORS_OF_32_BYTES: Costs = {
  kernels: {
    barrett16: [0.124, 0.0922],
    plantard32: [0.149, 0.243],
    shoup32: [0.211, 0.236],
    shoup31: [0.268, 0.229],
    float64: [0.263, 0.789],
    shoup64: [0.716, 1.59],
    goldilocks64: [1.19, 2.54],
    montgomery64: [1.8, 2.1],
  },
  tight: 1.3,
  move: 0.132,
  sum: 0.0388,
  pass: 0,
  widen: 3.54,
  prime: 36.6,
  narrow: 0.378,
  wide: 2.7,
};

/** Plain JavaScript takes these too. */
const VECTORS_OF_16_BYTES: Costs = {
  kernels: {
    barrett16: [0.252, 0.168],
    plantard32: [0.236, 0.2],
    shoup32: [0.409, 0.208],
    shoup31: [0.522, 0.337],
    // Only NEON has this. It is twice the cost with 32 bytes, as the lines above are, and not fitted.
    float64: [0.526, 1.58],
    shoup64: [2.48, 4.97],
    goldilocks64: [4.09, 4.36],
    montgomery64: [7.68, 4.86],
  },
  tight: 1.28,
  move: 0.342,
  sum: 0.0824,
  pass: 2.7,
  widen: 6.83,
  prime: 117,
  narrow: 1.6,
  wide: 6,
};

/** Infinite for a kernel that is never the fastest. */
export function costOf(n: number, q: bigint, shape: Shape): number {
  const { kernel, route, rounds, primes, points, lanes } = shape;
  const { bits } = KERNELS[kernel];
  const costs = lanes * bits === 256 ? VECTORS_OF_32_BYTES : VECTORS_OF_16_BYTES;
  const [layer, product] = costs.kernels[kernel] ?? [0, Infinity];

  // core-c/poly/parts.c and routes/early.c have these counts. Each of m - 1 wraps is a product too.
  const m = 2 ** rounds;
  const inPairs = route === 'iptntt';
  const products = (inPairs ? (m * (m + 1)) / 2 : m * m) + m - 1;
  const sums = inPairs ? 2 * m * (m - 1) : 0;

  // A short part is padded, and the padding takes as long as the rest.
  const bytes = shape.sumBytes / primes / m;
  const padded = (8 * bytes) / bits;
  const layers =
    Math.floor(Math.log2(points)) * (kernel === 'shoup64' && q > 2 ** 61 ? costs.tight : 1);
  // Parts are moved twice, as they must also be sorted.
  const transforms = m * (padded * layers * layer + bytes * (m > 1 ? 2 : 1) * costs.move);
  const arithmetic = products * padded * product + sums * bytes * costs.sum;
  const passes = (3 * m + products + sums) * costs.pass;

  // Residues are widened 64 at a time, and recombined 16 at a time.
  const widening = bits === 64 && q < 2 ** 32 ? Math.max(64, n) * costs.widen : 0;
  const recombined = Math.max(16, n);
  const recombining =
    route === 'crt' ? costs.prime + recombined * (q > 2 ** 31 ? costs.wide : costs.narrow) : 0;
  return primes * (transforms + arithmetic + passes + widening + recombining);
}
