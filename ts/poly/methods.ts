/**
 * The methods that `Ring` and `RnsRing` share.
 *
 * Reading a plain array can run the caller's code, in a getter or a proxy, and that code could
 * detach, resize or destroy another argument. So each method copies its plain arrays first, and only
 * then checks the other arguments. None of the caller's code runs after that.
 */
import { TERMWISE_ADD, TERMWISE_MULTIPLY, TERMWISE_SUBTRACT } from '../generated/poly.facts.js';
import type { Converter } from './convert.js';
import { copyFactors, factorName } from './factors.js';
import type { Multiplier } from './multiplier.js';
import { type Operand, type Residues, ZERO, outUnlessIndex, readScalar } from './operands.js';
import { readAutomorphism } from './options.js';
import { type Spectrum, makePrepared, refillPrepared, spectraOf } from './prepared.js';
import type { Transform } from './transform.js';
import type { Arithmetic } from './types.js';

/** A checked element, or a prepared one's spectrum for each modulus. */
export type Factor = Operand | Spectrum[];

/** An operation modulo the ring's i-th modulus. One with a single argument ignores `b`. */
export type Operation = (i: number, out: Residues, a: Operand, b: Operand) => void;

/**
 * How an operation uses its arguments, which decides whether an RNS ring needs a temporary result.
 * Most read only the `same slice` as they write. Some read the `whole input` for each prime. One that
 * `may fail` at a later prime must leave the caller's `out` as it was.
 */
export type Access = 'same slice' | 'whole input' | 'may fail';

/** How a ring's elements are read and stored, which is all that differs between the two kinds. */
export interface Elements {
  /** Converts a plain array to a typed one, if the ring takes those. */
  copy(name: string, list: unknown[]): unknown;
  /** Checks an argument, after `copy` if it was a plain array. */
  read(name: string, value: unknown): Operand;
  /** The part of a factor that belongs to the i-th modulus. */
  part(factor: Factor, i: number): Operand;
  /** Checks `out` or makes a new result, and has `write` fill its slice for each modulus. */
  fill(
    out: unknown,
    inputs: Factor[],
    write: (i: number, slice: Residues) => void,
    access?: Access,
  ): Residues;
  /** As `fill`, for one or two arguments. A `Ring` then allocates no list and no closure. */
  apply(operation: Operation, out: unknown, a: Factor, b: Factor, access?: Access): Residues;
}

export interface RingParts {
  readonly elements: Elements;
  /** One of each for each modulus. */
  readonly multipliers: readonly Multiplier[];
  readonly transforms: readonly Transform[];
  readonly converter: Converter;
  /** Names the ring and its plan. Rings with the same name can share prepared polynomials. */
  readonly identity: string;
}

type Methods = Record<keyof Arithmetic<never, never, never>, (...args: never[]) => unknown>;

export function sharedMethods(parts: RingParts): Methods {
  const { elements, multipliers, transforms, converter, identity } = parts;

  const copyIfPlain = (name: string, value: unknown): unknown =>
    Array.isArray(value) ? elements.copy(name, value) : value;
  const readSole = (a: unknown): Operand => elements.read('a', copyIfPlain('a', a));
  const readFactor = (name: string, value: unknown): Factor =>
    spectraOf(name, value, identity) ?? elements.read(name, value);

  const unary =
    (operation: Operation, access?: Access) =>
    (a: unknown, out?: unknown): Residues =>
      elements.apply(operation, outUnlessIndex(out), readSole(a), ZERO, access);
  const termwise = (which: number) => {
    const operation: Operation = (i, out, a, b) => multipliers[i]!.termwise(which, a, b, out);
    return (a: unknown, b: unknown, out?: unknown): Residues => {
      const left = copyIfPlain('a', a);
      const right = copyIfPlain('b', b);
      return elements.apply(operation, out, elements.read('a', left), elements.read('b', right));
    };
  };
  const product: Operation = (i, out, a, b) => multipliers[i]!.multiply(a, b, out);

  return {
    multiply(a: unknown, b: unknown, out?: unknown) {
      const left = copyIfPlain('a', a);
      const right = copyIfPlain('b', b);
      return elements.apply(product, out, readFactor('a', left), readFactor('b', right));
    },
    dot(a: unknown, b: unknown, out?: unknown) {
      const factors = copyFactors(a, b, elements) as Factor[];
      for (let j = 0; j < factors.length; j++) factors[j] = readFactor(factorName(j), factors[j]);
      return elements.fill(out, factors, (i, slice) =>
        multipliers[i]!.dot(factors.length / 2, (j) => elements.part(factors[j]!, i), slice),
      );
    },
    prepare(a: unknown, out?: unknown) {
      const element = readSole(a);
      const prepared = outUnlessIndex(out) ?? makePrepared(identity, []);
      return refillPrepared(prepared, identity, multipliers.length, (i, spectrum) =>
        multipliers[i]!.prepare(elements.part(element, i), spectrum),
      );
    },
    add: termwise(TERMWISE_ADD),
    subtract: termwise(TERMWISE_SUBTRACT),
    pointwise: termwise(TERMWISE_MULTIPLY),
    scale(a: unknown, c: unknown, out?: unknown) {
      const factor = BigInt(readScalar('c', c));
      const operation: Operation = (i, slice, x) => multipliers[i]!.scale(x, factor, slice);
      return elements.apply(operation, out, readSole(a), ZERO);
    },
    automorphism(a: unknown, k: unknown, out?: unknown) {
      const step = readAutomorphism(readScalar('k', k), multipliers[0]!.ring);
      const operation: Operation = (i, slice, x) => multipliers[i]!.automorphism(x, step, slice);
      return elements.apply(operation, out, readSole(a), ZERO);
    },
    convert: (a: unknown, target: unknown, out?: unknown) =>
      converter.run(readSole(a), target, out),
    ntt: unary((i, out, a) => transforms[i]!.run(false, a, out)),
    intt: unary((i, out, a) => transforms[i]!.run(true, a, out)),
    inverse: unary((i, out, a) => transforms[i]!.invert(a, out), 'may fail'),
  };
}
