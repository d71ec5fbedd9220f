/** From the caller's polynomials to what the core takes. */
import { describe, sizeOf, typedArrayName } from '../bytes.js';
import { RingkexError } from '../errors.js';
import { residueOf } from './numbers.js';
import type { Parameters } from './options.js';
import { isPrepared } from './prepared.js';

export type Residues = Uint32Array | BigUint64Array;

/** An array, and its kind in core-c/poly/residues.h: twice the logarithm of its element's size, plus 1 if signed. */
export interface Operand {
  readonly kind: number;
  readonly data: ArrayBufferView;
}

export const PREPARED = 8;

export const operandOf = (data: Residues, wide: boolean): Operand => ({ kind: wide ? 6 : 4, data });

export const ZERO: Operand = { kind: 0, data: /* @__PURE__ */ new Uint8Array() };

export const newResidues = (length: number, wide: boolean): Residues =>
  wide ? new BigUint64Array(length) : new Uint32Array(length);

export function wipe(residues: Residues): void {
  new Uint8Array(residues.buffer).fill(0);
}

/** -1 for anything but a typed array of integers. */
function kindOf(value: unknown): number {
  switch (typedArrayName(value)) {
    case 'Uint32Array':
      return 4;
    case 'BigUint64Array':
      return 6;
    case 'Int32Array':
      return 5;
    case 'BigInt64Array':
      return 7;
    case 'Uint16Array':
      return 2;
    case 'Int16Array':
      return 3;
    case 'Int8Array':
      return 1;
    case 'Uint8Array':
    case 'Uint8ClampedArray':
      return 0;
    default:
      return -1;
  }
}

/** The number of coefficients, read from the array itself and not from a property that may lie. */
export function lengthOf(name: string, value: unknown, kind = kindOf(value)): number {
  if (kind >= 0) return sizeOf(value as ArrayBufferView) / (1 << (kind >> 1));
  if (Array.isArray(value)) return value.length;
  const got = isPrepared(value)
    ? 'a prepared polynomial (only multiply and dot take those)'
    : describe(value);
  throw new RingkexError(
    'INVALID_TYPE',
    `${name} must be an array of integers or an integer typed array, got ${got}`,
  );
}

/** Not constant time: the engine boxes, compares and divides these values. */
function reduceList(
  name: string,
  list: unknown[],
  length: number,
  { q, wide }: Parameters,
): Residues {
  const residues = newResidues(length, wide);
  const small = Number(q);
  for (let i = 0; i < length; i++) {
    const value = list[i];
    if (typeof value !== 'bigint' && !Number.isSafeInteger(value)) {
      const got =
        typeof value !== 'number'
          ? describe(value)
          : Number.isInteger(value)
            ? 'a number beyond 2^53, which may have been rounded (use a bigint)'
            : 'a number that is not an integer';
      throw new RingkexError('INVALID_TYPE', `${name}[${i}] must be an integer, got ${got}`);
    }
    if (wide) residues[i] = residueOf(BigInt(value as number | bigint), q);
    else if (typeof value === 'bigint') residues[i] = Number(residueOf(value, q));
    else residues[i] = (((value as number) % small) + small) % small;
  }
  return residues;
}

export function readPolynomial(name: string, value: unknown, ring: Parameters): Operand {
  const kind = kindOf(value);
  const length = lengthOf(name, value, kind);
  if (length > ring.n) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `${name} must have at most ${ring.n} coefficients, got ${length} (convolve gives a product that does not wrap)`,
    );
  }
  if (kind >= 0) return { kind, data: value as ArrayBufferView };
  return operandOf(reduceList(name, value as unknown[], length, ring), ring.wide);
}

/** An array of the type that results have, and of exactly this length. */
export function readResidues(
  name: string,
  value: unknown,
  length: number,
  wide: boolean,
  hint = '',
): Residues {
  const type = wide ? 'BigUint64Array' : 'Uint32Array';
  if (typedArrayName(value) !== type) {
    throw new RingkexError(
      'INVALID_TYPE',
      `${name} must be a ${type}, got ${describe(value)}${hint}`,
    );
  }
  const found = sizeOf(value as Residues) / (wide ? 8 : 4);
  if (found !== length) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `${name} must have ${length} entries, got ${found}${hint}`,
    );
  }
  return value as Residues;
}

export const readOut = (out: unknown, length: number, wide: boolean): Residues =>
  out === undefined ? newResidues(length, wide) : readResidues('out', out, length, wide);

/** The factors of `dot`, each read by `read`. */
export function readPairs<T>(
  a: unknown,
  b: unknown,
  read: (name: string, value: unknown) => T,
): [T, T][] {
  if (!Array.isArray(a) || !Array.isArray(b)) {
    const got = describe(Array.isArray(a) ? b : a);
    throw new RingkexError('INVALID_TYPE', `dot takes two arrays of polynomials, got ${got}`);
  }
  if (a.length !== b.length) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `dot takes two arrays of one length, got ${a.length} and ${b.length} polynomials`,
    );
  }
  return Array.from({ length: a.length }, (_, i) => [read(`a[${i}]`, a[i]), read(`b[${i}]`, b[i])]);
}
