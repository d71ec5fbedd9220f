/** An element of a `Ring` is any array of at most n integers. */
import type { Elements, Factor, Operation } from './methods.js';
import {
  type Operand,
  type Residues,
  readOut,
  readPolynomial,
  reducePolynomial,
} from './operands.js';
import type { Parameters } from './options.js';

export class RingElements implements Elements {
  constructor(private readonly ring: Parameters) {}

  copy(name: string, list: unknown[]): unknown {
    return reducePolynomial(name, list, this.ring);
  }

  read(name: string, value: unknown): Operand {
    return readPolynomial(name, value, this.ring.n);
  }

  part(factor: Factor): Operand {
    return Array.isArray(factor) ? factor[0]! : factor;
  }

  /** A `Multiplier` gives the right result wherever `out` overlaps an input. */
  fill(out: unknown, _: Factor[], write: (i: number, slice: Residues) => void): Residues {
    const result = readOut(out, this.ring.n, this.ring.wide);
    write(0, result);
    return result;
  }

  apply(operation: Operation, out: unknown, a: Factor, b: Factor): Residues {
    const result = readOut(out, this.ring.n, this.ring.wide);
    operation(0, result, this.part(a), this.part(b));
    return result;
  }
}
