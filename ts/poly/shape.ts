/**
 * A shape says how a ring multiplies: with which kernel (the modular arithmetic), by which route (the
 * algorithm around the transforms), and with how many parts and primes.
 */
import * as facts from '../generated/poly.facts.js';
import { type PolyOperations, polyCore } from '../generated/poly.js';
import { ceilLog2, isPowerOfTwo } from './numbers.js';
import type { Parameters } from './options.js';
import type { Plan } from './types.js';

/** The fields are explained in core-c/ntt/kernels.mjs, which has the descriptor of each kernel. */
export interface Kernel {
  readonly id: number;
  readonly bits: number;
  readonly method: Plan['method'];
  readonly arithmetic: string;
  readonly general?: boolean;
  readonly costs?: Record<number, { layer: number; product: number; above61Bits?: number }>;
}

export const KERNELS: readonly Kernel[] = facts.KERNELS;

const ROUTES = {
  direct: facts.ROUTE_DIRECT,
  crt: facts.ROUTE_CRT,
  values: facts.ROUTE_VALUES,
  early: facts.ROUTE_EARLY,
  ptntt: facts.ROUTE_PTNTT,
  iptntt: facts.ROUTE_IPTNTT,
  'karatsuba-ntt': facts.ROUTE_KARATSUBA,
};

export type Route = keyof typeof ROUTES;

export interface Choice {
  readonly kernel: Kernel;
  readonly route: Route;
  readonly rounds: number;
  readonly primes: number;
}

/** A choice that the core has accepted, with the sizes that it reported. */
export interface Shape extends Choice, facts.ShapeFacts {
  /**
   * Plans and spectra are laid out for the backend that made them, so a shape keeps that backend.
   * It differs from the program's only if the shape was made while a startup snapshot was built.
   */
  readonly core: PolyOperations;
  readonly packed: number;
}

/** If n is not a power of two, the ring multiplies in a cyclic ring that holds the whole product. */
export const logSizeOf = (n: number): number => ceilLog2(isPowerOfTwo(n) ? n : 2 * n);

/** The `setup` of core-c/ops/poly.mjs. */
export function setupOf(q: bigint, root = 0n): BigUint64Array {
  // Newton's iteration doubles the correct bits of 1/q, from 3.
  let inverse = q;
  for (let i = 0; i < 5; i++) inverse = BigInt.asUintN(64, inverse * (2n - q * inverse));
  return BigUint64Array.of(q, (1n << 64n) / q, inverse, root);
}

function describe(ring: Parameters, choice: Choice, at512: number): Shape | undefined {
  const { n, q, wide, negacyclic } = ring;
  const { kernel, route, rounds, primes } = choice;
  const packed = facts.packPolyShape({
    kernel: kernel.id,
    route: ROUTES[route],
    logSize: ring.unwrapped ? ceilLog2(n) : logSizeOf(n),
    rounds,
    primes,
    negacyclic: Number(negacyclic),
    at512,
    wide: Number(wide),
  });
  const words = new Uint32Array(facts.SHAPE_FACTS_WORDS);
  const core = polyCore();
  if (core.polyDescribe(packed, n, setupOf(q), words) !== 0) return undefined;
  return { ...choice, core, packed, ...facts.readShapeFacts(words) };
}

/**
 * On the widest vectors that the core accepts. Undefined if q is out of the kernel's range, or lacks
 * the roots. Only `crt` takes a composite q.
 */
export const shapeOf = (ring: Parameters, choice: Choice): Shape | undefined =>
  describe(ring, choice, 1) ?? describe(ring, choice, 0);
