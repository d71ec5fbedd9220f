/** `toBytes` and `fromBytes`. Each modulus has its own run of whole bytes. */
import { expectBytes, sizeOf, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { POLY_OUT_OF_RANGE } from '../generated/poly.facts.js';
import type { PolyOperations } from '../generated/poly.js';
import type { Elements } from './methods.js';
import { residueBits } from './numbers.js';
import type { Operand, Residues } from './operands.js';
import { type Parameters, invalid } from './options.js';
import { expectSuccess } from './tables.js';

export class Packer {
  /** Where the bytes of each modulus start, and then where they all end. */
  readonly #starts = [0];
  #length = 0;

  constructor(
    private readonly elements: Elements,
    private readonly rings: readonly Parameters[],
    private readonly setups: readonly BigUint64Array[],
    private readonly core: PolyOperations,
  ) {
    for (const { n, q } of rings)
      this.#starts.push((this.#length += Math.ceil((n * residueBits(q)) / 8)));
  }

  #part(bytes: Uint8Array, i: number): Uint8Array {
    if (this.rings.length === 1) return bytes;
    return viewOf(bytes).subarray(this.#starts[i], this.#starts[i + 1]);
  }

  toBytes(a: Operand): Uint8Array {
    const bytes = new Uint8Array(this.#length);
    try {
      this.rings.forEach(({ n }, i) => {
        const { kind, data } = this.elements.part(a, i);
        expectSuccess(this.core.polyToBytes(n, this.setups[i]!, kind, data, this.#part(bytes, i)));
      });
    } catch (error) {
      bytes.fill(0);
      throw error;
    }
    return bytes;
  }

  fromBytes(value: unknown, out: unknown): Residues {
    const bytes = expectBytes('bytes', value);
    if (sizeOf(bytes) !== this.#length) {
      throw new RingkexError(
        'INVALID_LENGTH',
        `a polynomial of this ring takes ${this.#length} bytes, got ${sizeOf(bytes)}`,
      );
    }
    const write = (i: number, slice: Residues): void => {
      const { n, q, wide } = this.rings[i]!;
      const part = this.#part(bytes, i);
      const status = this.core.polyFromBytes(n, Number(wide), this.setups[i]!, part, slice);
      if (status === POLY_OUT_OF_RANGE)
        invalid(`the bytes hold a coefficient of ${q} or more, or a padding bit that is set`);
      expectSuccess(status);
    };
    // This also keeps an `out` that overlaps the bytes from being written too early.
    return this.elements.fill(out, [], write, 'may fail');
  }
}
