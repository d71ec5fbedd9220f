/** The planner's vocabulary, over the numbers of core-c/ops/poly.mjs. */
import * as facts from '../generated/poly.facts.js';
import { type PolyOperations, polyCore } from '../generated/poly.js';
import { ceilLog2, isPowerOfTwo } from './numbers.js';
import type { Parameters } from './options.js';

export const KERNELS = {
  barrett16: { id: facts.KERNEL_BARRETT16, bits: 16, method: 'barrett', arithmetic: 'Barrett' },
  kred32: { id: facts.KERNEL_KRED32, bits: 32, method: 'kred', arithmetic: 'K-RED' },
  plantard32: {
    id: facts.KERNEL_PLANTARD32,
    bits: 32,
    method: 'plantard',
    arithmetic: 'improved Plantard',
  },
  montgomery32: {
    id: facts.KERNEL_MONTGOMERY32,
    bits: 32,
    method: 'montgomery',
    arithmetic: 'fully reduced Montgomery',
  },
  lazy32: { id: facts.KERNEL_LAZY32, bits: 32, method: 'lazy', arithmetic: 'lazy Montgomery' },
  fermat32: { id: facts.KERNEL_FERMAT32, bits: 32, method: 'lazy', arithmetic: 'lazy Fermat' },
  shoup32: { id: facts.KERNEL_SHOUP32, bits: 32, method: 'shoup', arithmetic: 'lazy Shoup' },
  shoup31: { id: facts.KERNEL_SHOUP31, bits: 32, method: 'shoup', arithmetic: 'reduced Shoup' },
  float64: {
    id: facts.KERNEL_FLOAT64,
    bits: 64,
    method: 'fma',
    arithmetic: 'double-precision FMA',
  },
  shoup64: { id: facts.KERNEL_SHOUP64, bits: 64, method: 'shoup', arithmetic: 'lazy Shoup' },
  montgomery64: {
    id: facts.KERNEL_MONTGOMERY64,
    bits: 64,
    method: 'montgomery',
    arithmetic: 'fully reduced Montgomery',
  },
  goldilocks64: {
    id: facts.KERNEL_GOLDILOCKS64,
    bits: 64,
    method: 'montgomery',
    arithmetic: 'Goldilocks Montgomery',
  },
} as const;

const ROUTES = {
  direct: facts.ROUTE_DIRECT,
  crt: facts.ROUTE_CRT,
  values: facts.ROUTE_VALUES,
  early: facts.ROUTE_EARLY,
  ptntt: facts.ROUTE_PTNTT,
  iptntt: facts.ROUTE_IPTNTT,
  'karatsuba-ntt': facts.ROUTE_KARATSUBA,
};

export type Kernel = keyof typeof KERNELS;
export type Route = keyof typeof ROUTES;

export interface Choice {
  readonly kernel: Kernel;
  readonly route: Route;
  readonly rounds: number;
  readonly primes: number;
}

/** A choice that the core has accepted, with what it said of it. */
export interface Shape extends Choice, facts.ShapeFacts {
  /**
   * Plans and spectra are laid out for the backend that made them, so a shape keeps its own. It is
   * another than the program's only if it was made while a startup snapshot was built.
   */
  readonly core: PolyOperations;
  readonly packed: number;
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
  const packed = facts.packPolyShape({
    kernel: KERNELS[kernel].id,
    route: ROUTES[route],
    logSize: logSizeOf(n),
    rounds,
    primes,
    negacyclic: Number(negacyclic),
    wide: Number(wide),
  });
  const words = new Uint32Array(facts.SHAPE_FACTS_WORDS);
  const core = polyCore();
  if (core.polyDescribe(packed, n, setupOf(q), words) !== 0) return undefined;
  return { ...choice, core, packed, ...facts.readShapeFacts(words) };
}
