import { describe, typedArrayName, viewOf } from '../bytes.js';
import { choose } from './choose.js';
import { ADD, Multiplier, SUBTRACT } from './multiplier.js';
import { hasRoot, inverseModPrime } from './numbers.js';
import {
  type Operand,
  PREPARED,
  type Residues,
  ZERO,
  operandOf,
  readOut,
  readPairs,
  readPolynomial,
  readResidues,
} from './operands.js';
import {
  MAX_N,
  type Parameters,
  exceeded,
  invalid,
  moduloOf,
  orderOf,
  readInteger,
  readNegacyclic,
  readOptions,
  show,
} from './options.js';
import { makePrepared, spectraOf } from './prepared.js';
import { report } from './report.js';
import { Transform, refuseRootless } from './transform.js';
import type { RnsRing, RnsRingOptions } from './types.js';

const MAX_PRIMES = 64;
const MAX_ENTRIES = 2 ** 23;

function readRings(moduli: unknown, n: number, negacyclic: boolean): Parameters[] {
  if (!Array.isArray(moduli) && typedArrayName(moduli) !== 'BigUint64Array') {
    invalid(`moduli must be an array of primes, as from findNttPrimes, got ${describe(moduli)}`);
  }
  const list = moduli as ArrayLike<unknown>;
  const length = readInteger('the number of moduli', list.length, 1, MAX_PRIMES);
  if (n * length > MAX_ENTRIES)
    exceeded(`n times the number of moduli must be at most 2^23, got ${n} * ${length}`);
  const seen = new Set<bigint>();
  return Array.from({ length }, (_, i) => {
    const value = list[i];
    const q =
      typeof value === 'bigint' || Number.isSafeInteger(value)
        ? BigInt(value as number | bigint)
        : 0n;
    if (q < 2n)
      invalid(`moduli[${i}] must be a prime, as a bigint or an exact number, got ${show(value)}`);
    if (q >> 62n) exceeded(`moduli[${i}] must be below 2^62, got ${show(q)}`);
    if (seen.has(q)) invalid(`moduli must be distinct, got ${q} twice`);
    seen.add(q);
    const ring = { n, q, wide: true, negacyclic };
    return hasRoot(q, orderOf(ring)) ? ring : refuseRootless(`moduli[${i}]`, ring);
  });
}

/** The coefficients modulo the product of the primes, by the Chinese remainder theorem. */
function lift(element: BigUint64Array, moduli: readonly bigint[], centered: boolean): bigint[] {
  const n = element.length / moduli.length;
  const product = moduli.reduce((all, q) => all * q);
  const weights = moduli.map((q) => (product / q) * inverseModPrime(product / q, q));
  return Array.from({ length: n }, (_, j) => {
    const value =
      weights.reduce((sum, weight, i) => sum + weight * element[i * n + j]!, 0n) % product;
    return centered && 2n * value >= product ? value - product : value;
  });
}

/**
 * Polynomials modulo a product of NTT primes, held as their residues modulo each.
 *
 * @throws {RingkexError} `LIMIT_EXCEEDED` past 64 primes, 62 bits or 2^23 entries,
 *   `INVALID_PARAMETER` if a modulus is repeated or is not a prime with the root that n needs.
 */
export function createRnsRing(options: RnsRingOptions): RnsRing {
  const given = readOptions('createRnsRing', options, ['n', 'moduli', 'modulo', 'method']);
  const n = readInteger('n', given.n, 1, MAX_N);
  const rings = readRings(given.moduli, n, readNegacyclic(given.modulo));
  const multipliers = rings.map((ring) => new Multiplier(ring, choose(ring, given.method)));
  const transforms = multipliers.map((multiplier) => new Transform(multiplier));
  const plans = Object.freeze(multipliers.map(({ shape }) => report(n, shape)));
  const moduli = Object.freeze(rings.map(({ q }) => q));
  const modulo = moduloOf(rings[0]!);
  const length = n * rings.length;
  const primes = plans.map(
    ({ method, laneBits }, i) => `${moduli[i]} by ${method} (${laneBits} bits)`,
  );
  const identity = `n = ${n}, ${modulo} and the moduli ${primes.join(', ')}`;

  const slices = ({ buffer, byteOffset }: Uint8Array): BigUint64Array[] =>
    rings.map((_, i) => new BigUint64Array(buffer, byteOffset + 8 * n * i, n));
  const readBytes = (name: string, value: unknown): Uint8Array =>
    viewOf(readResidues(name, value, length, true, ' (fromCoefficients makes an element)'));

  /** Each prime's result is written before the next one's input is read, so an input that `out` overlaps at an offset is copied. */
  const readElement = (name: string, value: unknown, out?: Uint8Array): Operand[] => {
    const bytes = readBytes(name, value);
    const distance = bytes.buffer === out?.buffer ? Math.abs(bytes.byteOffset - out.byteOffset) : 0;
    return slices(distance > 0 && distance < bytes.length ? bytes.slice() : bytes).map((slice) =>
      operandOf(slice, true),
    );
  };
  const readFactor = (name: string, value: unknown, out: Uint8Array): Operand[] =>
    spectraOf(name, value, identity)?.map((data) => ({ kind: PREPARED, data })) ??
    readElement(name, value, out);

  /** `start` reads the arguments, and returns the work for prime i. */
  const eachPrime = (
    out: unknown,
    start: (out: Uint8Array) => (i: number, slice: Residues) => void,
  ): Residues => {
    const result = readOut(out, length, true);
    const bytes = viewOf(result);
    const outputs = slices(bytes);
    const work = start(bytes);
    outputs.forEach((slice, i) => work(i, slice));
    return result;
  };
  const termwise = (operation: number) => (a: unknown, b: unknown, out?: unknown) =>
    eachPrime(out, (bytes) => {
      const [left, right] = [readElement('a', a, bytes), readElement('b', b, bytes)];
      return (i, slice) => multipliers[i]!.termwise(operation, left[i]!, right[i]!, slice);
    });
  const transforming = (inverse: boolean) => (a: unknown, out?: unknown) =>
    eachPrime(out, (bytes) => {
      const element = readElement('a', a, bytes);
      return (i, slice) => transforms[i]!.run(inverse, element[i]!, slice);
    });

  return Object.freeze({
    n,
    moduli,
    modulo,
    plans,
    get roots() {
      return Object.freeze(transforms.map(({ root }) => root!));
    },
    multiply: (a: unknown, b: unknown, out?: unknown) =>
      eachPrime(out, (bytes) => {
        const [left, right] = [readFactor('a', a, bytes), readFactor('b', b, bytes)];
        return (i, slice) => multipliers[i]!.multiply(left[i]!, right[i]!, slice);
      }),
    dot: (a: unknown, b: unknown, out?: unknown) =>
      eachPrime(out, (bytes) => {
        const pairs = readPairs(a, b, (name, value) => readFactor(name, value, bytes));
        return (i, slice) =>
          multipliers[i]!.dot(
            pairs.map(([left, right]) => [left[i]!, right[i]!]),
            slice,
          );
      }),
    prepare: (a: unknown) =>
      makePrepared(
        identity,
        readElement('a', a).map((slice, i) => multipliers[i]!.prepare(slice)),
      ),
    add: termwise(ADD),
    subtract: termwise(SUBTRACT),
    ntt: transforming(false),
    intt: transforming(true),
    fromCoefficients: (polynomial: unknown) =>
      eachPrime(
        undefined,
        () => (i, slice) =>
          multipliers[i]!.termwise(
            ADD,
            readPolynomial('polynomial', polynomial, rings[i]!),
            ZERO,
            slice,
          ),
      ),
    toBigInts(a: unknown, how: unknown = {}) {
      const { centered = false } = readOptions('toBigInts', how, ['centered']);
      if (typeof centered !== 'boolean')
        invalid(`centered must be true or false, got ${show(centered)}`);
      const { buffer, byteOffset } = readBytes('a', a);
      return lift(new BigUint64Array(buffer, byteOffset, length), moduli, centered);
    },
  }) as RnsRing;
}
