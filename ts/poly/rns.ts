import { bufferOf, describe, offsetOf, sizeOf, typedArrayName, viewOf } from '../check/bytes.js';
import { refuseExtra } from '../check/options.js';
import {
  MAX_MODULI,
  TERMWISE_ADD,
  TERMWISE_MULTIPLY,
  TERMWISE_SUBTRACT,
} from '../generated/poly.facts.js';
import { choose } from './choose.js';
import { Converter } from './convert.js';
import { Multiplier } from './multiplier.js';
import { inverseModPrime } from './numbers.js';
import {
  type Operand,
  type Residues,
  ZERO,
  lengthOf,
  operandOf,
  outUnlessIndex,
  readOut,
  readPolynomial,
  readResidues,
  readScalar,
  stablePolynomial,
  wipe,
} from './operands.js';
import {
  MAX_N,
  type Parameters,
  exceeded,
  invalid,
  moduloOf,
  readAutomorphism,
  readInteger,
  readNegacyclic,
  readOptions,
  readReversed,
  show,
} from './options.js';
import { type Spectrum, makePrepared, spectraOf } from './prepared.js';
import { report } from './report.js';
import { hasRoot, readRoot, refuseRootless } from './roots.js';
import { Transform } from './transform.js';
import type { RnsRing, RnsRingOptions } from './types.js';
import { readFactors, watchOperands } from './watch.js';

const MAX_ENTRIES = 2 ** 23;

/** A checked element, or the spectra of a prepared one. */
type Factor = Residues | Spectrum[];

type SliceWork = (prime: number, a: Operand, result: Residues) => void;

function readRings(moduli: unknown, n: number, negacyclic: boolean): Parameters[] {
  if (!Array.isArray(moduli) && typedArrayName(moduli) !== 'BigUint64Array') {
    invalid(`moduli must be an array of primes, as from findNttPrimes, got ${describe(moduli)}`);
  }
  const list = moduli as ArrayLike<unknown>;
  const length = readInteger('the number of moduli', lengthOf('moduli', list), 1, MAX_MODULI);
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
    return hasRoot(ring) ? ring : refuseRootless(`moduli[${i}]`, ring);
  });
}

function readRoots(roots: unknown, rings: Parameters[]): bigint[] | undefined {
  if (roots === undefined) return undefined;
  if (!Array.isArray(roots) && typedArrayName(roots) !== 'BigUint64Array') {
    invalid(`roots must be an array with a root for each prime, got ${describe(roots)}`);
  }
  const length = lengthOf('roots', roots);
  if (length !== rings.length) {
    invalid(`roots must have one root for each of the ${rings.length} moduli, got ${length}`);
  }
  return rings.map((ring, i) => readRoot(`roots[${i}]`, (roots as ArrayLike<unknown>)[i], ring));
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
 * What work on one prime may do to `out`. It may read the `same slice` of each input, which can then
 * be `out` itself, or `any slice`. Work that `may fail` for a later prime must not touch `out`.
 */
type Access = 'same slice' | 'any slice' | 'may fail';

/** Whether writing a slice of `out` could spoil what is still to be read from this input. */
function overlaps(input: unknown, out: Residues, access: Access): boolean {
  if (!ArrayBuffer.isView(input) || bufferOf(input) !== bufferOf(out)) return false;
  const distance = offsetOf(input) - offsetOf(out);
  if (distance === 0) return access !== 'same slice';
  return -sizeOf(input) < distance && distance < sizeOf(out);
}

/**
 * Polynomials modulo a product of NTT primes, held as their residues modulo each.
 *
 * @throws {RingkexError} `LIMIT_EXCEEDED` past 64 primes, 62 bits or 2^23 entries,
 *   `INVALID_PARAMETER` if a modulus is repeated or is not a prime with the root that n needs.
 */
export function createRnsRing(options: RnsRingOptions): RnsRing {
  refuseExtra('createRnsRing', arguments, 1);
  const given = readOptions('createRnsRing', options, [
    'n',
    'moduli',
    'modulo',
    'method',
    'roots',
    'order',
  ]);
  const n = readInteger('n', given.n, 1, MAX_N);
  const rings = readRings(given.moduli, n, readNegacyclic(given.modulo));
  const { method } = given;
  const multipliers = rings.map((ring) => new Multiplier(ring, choose(ring, method)));
  const reversed = readReversed(given.order, n);
  const roots = readRoots(given.roots, rings);
  const transforms = multipliers.map((each, i) => new Transform(each, reversed, roots?.[i]));
  const converter = new Converter(rings, multipliers[0]!.shape.core);
  const plans = Object.freeze(multipliers.map(({ shape }) => report(n, shape)));
  const moduli = Object.freeze(rings.map(({ q }) => q));
  const modulo = moduloOf(rings[0]!);
  const length = n * rings.length;
  const primes = plans.map(
    (plan, i) => `${moduli[i]} by ${plan.method} (${plan.lanes} x ${plan.laneBits} bits)`,
  );
  const identity = `n = ${n}, ${modulo} and the moduli ${primes.join(', ')}`;

  const sliceOf = (element: Residues, prime: number): BigUint64Array =>
    new BigUint64Array(bufferOf(element), offsetOf(element) + 8 * n * prime, n);
  const operandAt = (factor: Factor, prime: number): Operand =>
    Array.isArray(factor) ? factor[prime]! : operandOf(sliceOf(factor, prime), true);
  const readElement = (name: string, value: unknown): Residues =>
    readResidues(name, value, length, true, ' (fromCoefficients makes an element)');
  const readFactor = (name: string, value: unknown): Factor =>
    spectraOf(name, value, identity) ?? readElement(name, value);

  /**
   * Has `work` fill each prime's slice of the result. That is written before the next prime's input
   * is read, so a result that overlaps an input is made elsewhere first. A result that is not the
   * caller's `out` is wiped if a prime fails.
   */
  const eachPrime = (
    result: Residues,
    out: unknown,
    inputs: unknown[],
    work: (prime: number, slice: Residues) => void,
    access: Access = 'same slice',
  ): Residues => {
    const apart =
      access === 'may fail'
        ? result === out
        : inputs.some((input) => overlaps(input, result, access));
    const target = apart ? new BigUint64Array(length) : result;
    try {
      for (let i = 0; i < rings.length; i++) work(i, sliceOf(target, i));
      if (apart) viewOf(result).set(viewOf(target));
    } catch (error) {
      if (result !== out) wipe(result);
      throw error;
    } finally {
      if (apart) wipe(target);
    }
    return result;
  };
  const termwise = (what: string, operation: number) =>
    function (a: unknown, b: unknown, out?: unknown): Residues {
      refuseExtra(what, arguments, 3);
      const result = readOut(out, length, true);
      const [left, right] = [readElement('a', a), readElement('b', b)];
      return eachPrime(result, out, [left, right], (i, slice) =>
        multipliers[i]!.termwise(operation, operandAt(left, i), operandAt(right, i), slice),
      );
    };
  const mapSlices = (a: unknown, out: unknown, work: SliceWork, access?: Access): Residues => {
    const result = readOut(out, length, true);
    const element = readElement('a', a);
    return eachPrime(
      result,
      out,
      [element],
      (i, slice) => work(i, operandAt(element, i), slice),
      access,
    );
  };
  const unary = (what: string, work: SliceWork, access?: Access) =>
    function (a: unknown, out?: unknown): Residues {
      refuseExtra(what, arguments, 2);
      return mapSlices(a, out, work, access);
    };

  const members = Object.freeze({
    n,
    moduli,
    modulo,
    plans,
    get roots() {
      return Object.freeze(transforms.map(({ root }) => root!));
    },
    multiply(a: unknown, b: unknown, out?: unknown) {
      refuseExtra('multiply', arguments, 3);
      const result = readOut(out, length, true);
      const [left, right] = [readFactor('a', a), readFactor('b', b)];
      return eachPrime(result, out, [left, right], (i, slice) =>
        multipliers[i]!.multiply(operandAt(left, i), operandAt(right, i), slice),
      );
    },
    dot(a: unknown, b: unknown, out?: unknown) {
      refuseExtra('dot', arguments, 3);
      const result = readOut(out, length, true);
      const { factors } = readFactors(a, b, out, readFactor);
      return eachPrime(result, out, factors, (i, slice) =>
        multipliers[i]!.dot(factors.length / 2, (index) => operandAt(factors[index]!, i), slice),
      );
    },
    prepare(a: unknown) {
      refuseExtra('prepare', arguments, 1);
      const element = readElement('a', a);
      const spectra: Spectrum[] = [];
      const prepared = makePrepared(identity, spectra);
      try {
        multipliers.forEach((multiplier, i) =>
          spectra.push(multiplier.prepare(operandAt(element, i))),
        );
      } catch (error) {
        prepared.destroy();
        throw error;
      }
      return prepared;
    },
    add: termwise('add', TERMWISE_ADD),
    subtract: termwise('subtract', TERMWISE_SUBTRACT),
    pointwise: termwise('pointwise', TERMWISE_MULTIPLY),
    scale(a: unknown, c: unknown, out?: unknown) {
      refuseExtra('scale', arguments, 3);
      const factor = readScalar('c', c);
      return mapSlices(a, out, (i, x, slice) => multipliers[i]!.scale(x, factor, slice));
    },
    automorphism(a: unknown, k: unknown, out?: unknown) {
      refuseExtra('automorphism', arguments, 3);
      const step = readAutomorphism(readScalar('k', k), rings[0]!);
      return mapSlices(a, out, (i, x, slice) => multipliers[i]!.automorphism(x, step, slice));
    },
    convert(a: unknown, target: unknown, out?: unknown) {
      refuseExtra('convert', arguments, 3);
      return converter.run(target, out, () => operandOf(readElement('a', a), true));
    },
    ntt: unary('ntt', (i, a, slice) => transforms[i]!.run(false, a, slice)),
    intt: unary('intt', (i, a, slice) => transforms[i]!.run(true, a, slice)),
    inverse: unary('inverse', (i, a, slice) => transforms[i]!.invert(a, slice), 'may fail'),
    fromCoefficients(polynomial: unknown) {
      const out = outUnlessIndex('fromCoefficients', arguments);
      const result = readOut(out, length, true);
      const watch = watchOperands(polynomial, undefined, out);
      const integers = stablePolynomial('polynomial', polynomial, n);
      watch?.confirm();
      const reduce = (i: number, slice: Residues): void =>
        multipliers[i]!.termwise(
          TERMWISE_ADD,
          readPolynomial('polynomial', integers, rings[i]!),
          ZERO,
          slice,
        );
      return eachPrime(result, out, [integers], reduce, 'any slice');
    },
    toBigInts(a: unknown, how: unknown = {}) {
      refuseExtra('toBigInts', arguments, 2);
      const { centered = false } = readOptions('toBigInts', how, ['centered']);
      if (typeof centered !== 'boolean')
        invalid(`centered must be true or false, got ${show(centered)}`);
      const element = readElement('a', a);
      return lift(
        new BigUint64Array(bufferOf(element), offsetOf(element), length),
        moduli,
        centered,
      );
    },
  });
  converter.offerAsTarget(members);
  return members as RnsRing;
}
