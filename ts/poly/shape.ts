/** The planner's vocabulary, as core-c/poly/layout.c unpacks it. */
import { type PolyOperations, polyCore } from '../generated/poly.js';
import { ceilLog2, isPowerOfTwo } from './numbers.js';
import type { Parameters } from './options.js';

export const KERNELS = {
  barrett16: { id: 0, bits: 16, method: 'barrett', arithmetic: 'Barrett' },
  kred32: { id: 1, bits: 32, method: 'kred', arithmetic: 'K-RED' },
  plantard32: { id: 2, bits: 32, method: 'plantard', arithmetic: 'improved Plantard' },
  montgomery32: { id: 3, bits: 32, method: 'montgomery', arithmetic: 'fully reduced Montgomery' },
  lazy32: { id: 4, bits: 32, method: 'lazy', arithmetic: 'lazy Montgomery' },
  fermat32: { id: 5, bits: 32, method: 'lazy', arithmetic: 'lazy Fermat' },
  shoup32: { id: 6, bits: 32, method: 'shoup', arithmetic: 'lazy Shoup' },
  float64: { id: 7, bits: 64, method: 'fma', arithmetic: 'double-precision FMA' },
  shoup64: { id: 8, bits: 64, method: 'shoup', arithmetic: 'lazy Shoup' },
  montgomery64: { id: 9, bits: 64, method: 'montgomery', arithmetic: 'fully reduced Montgomery' },
} as const;

const ROUTES = ['direct', 'crt', 'values', 'early', 'ptntt', 'iptntt', 'karatsuba-ntt'] as const;

export type Kernel = keyof typeof KERNELS;
export type Route = (typeof ROUTES)[number];

export interface Choice {
  readonly kernel: Kernel;
  readonly route: Route;
  readonly rounds: number;
  readonly primes: number;
}

/** A choice that the core has accepted, with what it said of it. */
export interface Shape extends Choice {
  /**
   * Plans and spectra are laid out for the backend that made them, so a shape keeps its own. It is
   * another than the program's only if it was made while a startup snapshot was built.
   */
  readonly core: PolyOperations;
  readonly packed: number;
  /** The points of each transform. */
  readonly points: number;
  readonly planBytes: number;
  readonly preparedBytes: number;
  readonly sumBytes: number;
  readonly scratchBytes: number;
  /** How many products fit in one sum. */
  readonly terms: number;
  readonly lanes: number;
  readonly forwardReductions: number;
  readonly inverseReductions: number;
}

/** Any other n is multiplied unwrapped, in a cyclic ring that holds the whole product. */
export const logSizeOf = (n: number): number => ceilLog2(isPowerOfTwo(n) ? n : 2 * n);

/** The `setup` of core-c/ops/poly.mjs. */
export function setupOf(q: bigint, root = 0n): BigUint64Array {
  // Newton's iteration doubles the correct bits of 1/q, from 3.
  let inverse = q;
  for (let i = 0; i < 5; i++) inverse = BigInt.asUintN(64, inverse * (2n - q * inverse));
  return BigUint64Array.of(q, (1n << 64n) / q, inverse, root);
}

/** Undefined if the choice lacks roots or room for these parameters. Only `crt` takes a composite q. */
export function shapeOf({ n, q, wide, negacyclic }: Parameters, choice: Choice): Shape | undefined {
  const { kernel, route, rounds, primes } = choice;
  const logSize = logSizeOf(n);
  const packed =
    KERNELS[kernel].id |
    (ROUTES.indexOf(route) << 4) |
    (logSize << 7) |
    (rounds << 12) |
    (primes << 14) |
    (Number(negacyclic) << 17) |
    (Number(wide) << 18);
  const facts = new Uint32Array(8);
  const core = polyCore();
  if (core.polyDescribe(packed, n, setupOf(q), facts) !== 0) return undefined;
  return {
    ...choice,
    core,
    packed,
    points: 2 ** (logSize - rounds + Number(route === 'karatsuba-ntt')),
    planBytes: facts[0]!,
    preparedBytes: facts[1]!,
    sumBytes: facts[2]!,
    scratchBytes: facts[3]!,
    terms: facts[4]!,
    lanes: facts[5]!,
    forwardReductions: facts[6]!,
    inverseReductions: facts[7]!,
  };
}
