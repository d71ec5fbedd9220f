/** An element of an RNS ring is one `BigUint64Array`, with a slice of n residues for each prime. */
import { bufferOf, offsetOf, sizeOf, viewOf } from '../check/bytes.js';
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

/** Whether writing a slice of `out` could change a part of this input that is still to be read. */
function overlaps(input: Factor, out: Residues, access: Access): boolean {
  if (Array.isArray(input) || input === ZERO || bufferOf(input.data) !== bufferOf(out))
    return false;
  const distance = offsetOf(input.data) - offsetOf(out);
  if (distance === 0) return access !== 'same slice';
  return -sizeOf(input.data) < distance && distance < sizeOf(out);
}

export class RnsElements implements Elements {
  constructor(
    private readonly n: number,
    private readonly primes: number,
  ) {}

  /** A plain array is not an element, and `read` refuses it. */
  copy(_: string, value: unknown): unknown {
    return value;
  }

  read(name: string, value: unknown): Operand {
    const hint = ' (fromCoefficients makes an element)';
    return operandOf(readResidues(name, value, this.n * this.primes, true, hint), true);
  }

  #slice(element: ArrayBufferView, i: number): BigUint64Array {
    return new BigUint64Array(bufferOf(element), offsetOf(element) + 8 * this.n * i, this.n);
  }

  part(factor: Factor, i: number): Operand {
    if (Array.isArray(factor)) return factor[i]!;
    return factor === ZERO ? ZERO : operandOf(this.#slice(factor.data, i), true);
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
    const needsTemporary =
      result === out &&
      (access === 'may fail' || inputs.some((input) => overlaps(input, result, access)));
    const target = needsTemporary ? new BigUint64Array(length) : result;
    try {
      for (let i = 0; i < this.primes; i++) write(i, this.#slice(target, i));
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
