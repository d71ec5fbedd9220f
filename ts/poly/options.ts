/** Checks of the public parameters. */
import { describe } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOptions } from '../check/options.js';
import { inverseModulo, isPowerOfTwo } from './numbers.js';
import type { Modulo } from './types.js';

export const MAX_N = 2 ** 20;

/** The ring modulo q and x^n+1 (`negacyclic`) or x^n-1. A `wide` ring's results are `BigUint64Array`s. */
export interface Parameters {
  readonly n: number;
  readonly q: bigint;
  readonly wide: boolean;
  readonly negacyclic: boolean;
  /** Set by `convolve`: n is the most coefficients in a product, which therefore never wraps. */
  readonly unwrapped?: boolean;
}

export const moduloOf = ({ negacyclic }: Parameters): Modulo => (negacyclic ? 'x^n+1' : 'x^n-1');

/** The order of the root of unity that `ntt` needs. */
export const orderOf = ({ n, negacyclic }: Parameters): number => (negacyclic ? 2 * n : n);

export function invalid(message: string): never {
  throw new RingkexError('INVALID_PARAMETER', message);
}

export function exceeded(message: string): never {
  throw new RingkexError('LIMIT_EXCEEDED', message);
}

/** A public parameter, for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return `'${value.slice(0, 40)}'`;
  if (typeof value !== 'bigint') return typeof value === 'number' ? `${value}` : describe(value);
  return BigInt.asIntN(128, value) === value ? `${value}n` : 'a bigint of over 127 bits';
}

/** Options that may not be left out. */
export function readOptions(
  what: string,
  options: unknown,
  names: string[],
): Record<string, unknown> {
  if (options !== undefined) return expectOptions(what, options, names);
  throw new RingkexError('INVALID_TYPE', `${what} takes { ${names.join(', ')} }, got undefined`);
}

export function readInteger(name: string, value: unknown, min: number, max: number): number {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < min) {
    invalid(`${name} must be an integer from ${min} to ${max}, got ${show(value)}`);
  }
  return value <= max ? value : exceeded(`${name} must be at most ${max}, got ${value}`);
}

export function readModulus(q: unknown): Pick<Parameters, 'q' | 'wide'> {
  const wide = typeof q === 'bigint';
  if (!(wide || (typeof q === 'number' && Number.isInteger(q))) || q < 2) {
    invalid(`q must be an integer of at least 2, as a number or a bigint, got ${show(q)}`);
  }
  if (wide && q > 1n << 64n)
    exceeded(`q must be at most 2^64, got ${show(q)} (createRnsRing goes further)`);
  if (!wide && q > 2 ** 32) exceeded(`a number q must be at most 2^32, got ${q} (pass a bigint)`);
  return { q: BigInt(q), wide };
}

export function readNegacyclic(modulo: unknown): boolean {
  if (modulo !== 'x^n+1' && modulo !== 'x^n-1') {
    invalid(
      `modulo must be 'x^n+1' (as in lattice schemes) or 'x^n-1' (cyclic), got ${show(modulo)}`,
    );
  }
  return modulo === 'x^n+1';
}

/** Whether the option `order` is bit-reversed. */
export function readReversed(order: unknown, n: number): boolean {
  if (order === undefined || order === 'natural') return false;
  if (order !== 'bit-reversed')
    invalid(`order must be 'natural' or 'bit-reversed', got ${show(order)}`);
  if (!isPowerOfTwo(n)) invalid(`order 'bit-reversed' needs n to be a power of two, got ${n}`);
  return true;
}

/** The least exponent that gives the same power of x as k does. */
export function reduceExponent(k: number | bigint, ring: Parameters): number {
  const order = orderOf(ring);
  const remainder = typeof k === 'number' ? k % order : Number(k % BigInt(order));
  return (remainder + order) % order;
}

/** The `step` of `polyAutomorphism` for a(x^k). */
export function readAutomorphism(k: number | bigint, ring: Parameters): number {
  const order = orderOf(ring);
  return (
    inverseModulo(reduceExponent(k, ring), order) ??
    invalid(
      `k must have no factor in common with ${order} (for n = ${ring.n} and ${moduloOf(ring)}), got ${show(BigInt(k))}`,
    )
  );
}
