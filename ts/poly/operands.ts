/** Checks the caller's polynomials, and turns them into operands for the core. */
import { describe, refuseIfDetached, sizeOf, typedArrayName } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import {
  KIND_I16,
  KIND_I32,
  KIND_I64,
  KIND_I8,
  KIND_LOG_BYTES,
  KIND_U16,
  KIND_U32,
  KIND_U64,
  KIND_U8,
} from '../generated/poly.facts.js';
import { residueOf } from './numbers.js';
import type { Parameters } from './options.js';
import { isPrepared } from './prepared.js';

export type Residues = Uint32Array | BigUint64Array;

/** An array, and its kind in core-c/ops/poly.mjs. */
export interface Operand {
  readonly kind: number;
  readonly data: ArrayBufferView;
}

export const operandOf = (data: Residues, wide: boolean): Operand => ({
  kind: wide ? KIND_U64 : KIND_U32,
  data,
});

export const ZERO: Operand = { kind: KIND_U8, data: /* @__PURE__ */ new Uint8Array() };

export const newResidues = (length: number, wide: boolean): Residues =>
  wide ? new BigUint64Array(length) : new Uint32Array(length);

export function wipe(residues: Residues): void {
  new Uint8Array(residues.buffer).fill(0);
}

/** The kind of anything but a typed array of integers. */
export const NOT_TYPED = -1;

function kindOf(value: unknown): number {
  switch (typedArrayName(value)) {
    case 'Uint32Array':
      return KIND_U32;
    case 'BigUint64Array':
      return KIND_U64;
    case 'Int32Array':
      return KIND_I32;
    case 'BigInt64Array':
      return KIND_I64;
    case 'Uint16Array':
      return KIND_U16;
    case 'Int16Array':
      return KIND_I16;
    case 'Int8Array':
      return KIND_I8;
    case 'Uint8Array':
    case 'Uint8ClampedArray':
      return KIND_U8;
    default:
      return NOT_TYPED;
  }
}

/** The number of coefficients, read from the array itself and not from a property that may lie. */
export function lengthOf(name: string, value: unknown, kind = kindOf(value)): number {
  if (kind >= 0) {
    const size = sizeOf(value as ArrayBufferView);
    if (size === 0) refuseIfDetached(name, value as ArrayBufferView);
    return size / (1 << KIND_LOG_BYTES(kind));
  }
  if (Array.isArray(value)) {
    // A proxy can answer with anything.
    const { length } = value;
    if (Number.isInteger(length) && length >= 0) return length;
    throw new RingkexError('INVALID_TYPE', `${name} must have a length that is a whole number`);
  }
  const got = isPrepared(value)
    ? 'a prepared polynomial (only multiply and dot take those)'
    : describe(value);
  throw new RingkexError(
    'INVALID_TYPE',
    `${name} must be an array of integers or an integer typed array, got ${got}`,
  );
}

const isInteger = (value: unknown): value is number | bigint =>
  typeof value === 'bigint' || Number.isSafeInteger(value);

function refuseNonInteger(name: string, value: unknown): never {
  const got =
    typeof value !== 'number'
      ? describe(value)
      : Number.isInteger(value)
        ? 'a number beyond 2^53, which may have been rounded (use a bigint)'
        : 'a number that is not an integer';
  throw new RingkexError('INVALID_TYPE', `${name} must be an integer, got ${got}`);
}

function integerAt(name: string, list: readonly unknown[], i: number): number | bigint {
  const value = list[i];
  return isInteger(value) ? value : refuseNonInteger(`${name}[${i}]`, value);
}

/** A public integer of any size and sign. */
export const readScalar = (name: string, value: unknown): number | bigint =>
  isInteger(value) ? value : refuseNonInteger(name, value);

/** A plain array, modulo q. Not constant time: the engine boxes, compares and divides its values. */
export function reduceList(
  name: string,
  list: unknown[],
  length: number,
  { q, wide }: Pick<Parameters, 'q' | 'wide'>,
): Residues {
  const residues = newResidues(length, wide);
  const small = Number(q);
  for (let i = 0; i < length; i++) {
    const value = integerAt(name, list, i);
    if (wide) residues[i] = residueOf(BigInt(value), q);
    else if (typeof value === 'bigint') residues[i] = Number(residueOf(value, q));
    else residues[i] = ((value % small) + small) % small;
  }
  return residues;
}

function lengthWithin(name: string, value: unknown, n: number, kind: number): number {
  const length = lengthOf(name, value, kind);
  if (length <= n) return length;
  throw new RingkexError(
    'INVALID_LENGTH',
    `${name} must have at most ${n} coefficients, got ${length} (convolve gives a product that does not wrap)`,
  );
}

/** Reduces a plain array of at most n integers into a typed one. */
export const reducePolynomial = (name: string, list: unknown[], ring: Parameters): Residues =>
  reduceList(name, list, lengthWithin(name, list, ring.n, NOT_TYPED), ring);

/** Copies a plain array of at most n integers, and does not reduce them. */
export function copyIntegers(name: string, list: unknown[], n: number): (number | bigint)[] {
  const length = lengthWithin(name, list, n, NOT_TYPED);
  const copy = [];
  for (let i = 0; i < length; i++) copy.push(integerAt(name, list, i));
  return copy;
}

/** Checks a typed array of at most n integers. A plain array must be copied into one first. */
export function readPolynomial(name: string, value: unknown, n: number): Operand {
  const kind = kindOf(value);
  lengthWithin(name, value, n, kind);
  return { kind, data: value as ArrayBufferView };
}

const TYPE_NAMES: Record<number, string> = {
  [KIND_U32]: 'a Uint32Array',
  [KIND_I32]: 'an Int32Array',
  [KIND_U64]: 'a BigUint64Array',
  [KIND_I64]: 'a BigInt64Array',
};

export function expectArray(
  name: string,
  value: unknown,
  kind: number,
  length: number,
  hint = '',
): void {
  if (kindOf(value) !== kind) {
    throw new RingkexError(
      'INVALID_TYPE',
      `${name} must be ${TYPE_NAMES[kind]}, got ${describe(value)}${hint}`,
    );
  }
  const found = lengthOf(name, value, kind);
  if (found !== length) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `${name} must have ${length} entries, got ${found}${hint}`,
    );
  }
}

/** An array of the type that results have, and of exactly this length. */
export function readResidues(
  name: string,
  value: unknown,
  length: number,
  wide: boolean,
  hint = '',
): Residues {
  expectArray(name, value, wide ? KIND_U64 : KIND_U32, length, hint);
  return value as Residues;
}

export const readOut = (out: unknown, length: number, wide: boolean): Residues =>
  out === undefined ? newResidues(length, wide) : readResidues('out', out, length, wide);

export function readSignedOut(out: unknown, length: number, wide: boolean): ArrayBufferView {
  if (out === undefined) return wide ? new BigInt64Array(length) : new Int32Array(length);
  expectArray('out', out, wide ? KIND_I64 : KIND_I32, length);
  return out as ArrayBufferView;
}

/** The `out` of a method `(a, out?)`. As a callback for `map`, such a method gets an index there. */
export const outUnlessIndex = (out: unknown): unknown =>
  typeof out === 'number' || out === null ? undefined : out;
