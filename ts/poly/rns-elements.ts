/** An element of an RNS ring is one `BigUint64Array`, with a slice of n residues for each prime. */
import { bufferOf, mayBeSameMemory, offsetOf, sizeOf, viewOf } from '../check/bytes.js';
import type { Access, Elements, Factor, Operation } from './methods.js';
import {
  type Operand,
  type Residues,
  ZERO,
  operandOf,
  readOut,
  readResidues,
  wipe,
} from './operands.js';

/** An operand and its place in memory. Asking an array for its buffer is slow, so it is done once. */
interface Located extends Operand {
  readonly buffer: ArrayBuffer;
  readonly offset: number;
}

/** Every operand that is passed to `RnsElements` comes from this. */
export const locate = ({ kind, data }: Operand): Located => ({
  kind,
  data,
  buffer: bufferOf(data),
  offset: offsetOf(data),
});

/** Whether writing a slice of `out` could change a part of this input that is still to be read. */
function overlaps(input: Factor, out: Located, access: Access): boolean {
  if (Array.isArray(input) || !mayBeSameMemory((input as Located).buffer, out.buffer)) return false;
  const distance = (input as Located).offset - out.offset;
  if (distance === 0) return access !== 'same slice';
  return -sizeOf(input.data) < distance && distance < sizeOf(out.data);
}

export class RnsElements implements Elements {
  constructor(
    private readonly n: number,
    private readonly primes: number,
  ) {}

  /** A plain array is not an element, and `read` refuses it. */
  copy(_: string, list: unknown[]): unknown {
    return list;
  }

  read(name: string, value: unknown): Operand {
    const hint = ' (fromCoefficients makes an element)';
    return locate(operandOf(readResidues(name, value, this.n * this.primes, true, hint), true));
  }

  #slice({ buffer, offset }: Located, i: number): BigUint64Array {
    return new BigUint64Array(buffer, offset + 8 * this.n * i, this.n);
  }

  part(factor: Factor, i: number): Operand {
    if (Array.isArray(factor)) return factor[i]!;
    return factor === ZERO ? ZERO : operandOf(this.#slice(factor as Located, i), true);
  }

  /**
   * Each prime's slice is written before the next prime's input is read, so an `out` that overlaps
   * an input is filled from a temporary result. If a prime fails, no partial result is left behind.
   */
  fill(
    out: unknown,
    inputs: Factor[],
    write: (i: number, slice: Residues) => void,
    access: Access = 'same slice',
  ): Residues {
    const length = this.n * this.primes;
    const result = readOut(out, length, true);
    const located = locate(operandOf(result, true));
    const needsTemporary =
      result === out &&
      (access === 'may fail' || inputs.some((input) => overlaps(input, located, access)));
    const target = needsTemporary ? new BigUint64Array(length) : result;
    const slices = needsTemporary ? locate(operandOf(target, true)) : located;
    try {
      for (let i = 0; i < this.primes; i++) write(i, this.#slice(slices, i));
      if (needsTemporary) viewOf(result).set(viewOf(target));
    } catch (error) {
      if (result !== out) wipe(result);
      throw error;
    } finally {
      if (needsTemporary) wipe(target);
    }
    return result;
  }

  apply(operation: Operation, out: unknown, a: Factor, b: Factor, access?: Access): Residues {
    const write = (i: number, slice: Residues): void =>
      operation(i, slice, this.part(a, i), this.part(b, i));
    return this.fill(out, [a, b], write, access);
  }
}
