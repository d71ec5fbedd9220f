/** The core's operations for one modulus, on arguments that are already checked. */
import { TERMWISE_ADD } from '../generated/poly.facts.js';
import { type Operand, type Residues, ZERO, newResidues, operandOf, wipe } from './operands.js';
import type { Parameters } from './options.js';
import { type Shape, setupOf } from './shape.js';
import { expectSuccess, tablesOf } from './tables.js';

type TermAt = (index: number) => [Operand, Operand];

export class Multiplier {
  readonly #tables: () => Uint8Array;
  readonly #setup: BigUint64Array;

  constructor(
    readonly ring: Parameters,
    readonly shape: Shape,
  ) {
    this.#tables = tablesOf(ring, shape);
    this.#setup = setupOf(ring.q);
  }

  multiply(a: Operand, b: Operand, out: Residues): void {
    const { packed, scratchBytes } = this.shape;
    expectSuccess(
      this.shape.core.polyMultiply(
        packed,
        this.ring.n,
        scratchBytes,
        this.#tables(),
        a.kind,
        a.data,
        b.kind,
        b.data,
        out,
      ),
    );
  }

  prepare(a: Operand): Uint8Array {
    const { packed, scratchBytes, preparedBytes } = this.shape;
    const spectrum = new Uint8Array(preparedBytes);
    expectSuccess(
      this.shape.core.polyPrepare(
        packed,
        this.ring.n,
        scratchBytes,
        this.#tables(),
        a.kind,
        a.data,
        spectrum,
      ),
    );
    return spectrum;
  }

  /** `termAt` is asked for each term once, in order, and `out` is written after the last. */
  dot(count: number, termAt: TermAt, out: Residues): void {
    const { n, wide } = this.ring;
    const { terms } = this.shape;
    if (count <= terms) return this.#sum(0, count, termAt, out);
    // A longer sum could outgrow the primes of `crt`, so it goes in batches.
    const [total, batch] = [newResidues(n, wide), newResidues(n, wide)];
    try {
      for (let i = 0; i < count; i += terms) {
        this.#sum(i, Math.min(i + terms, count), termAt, batch);
        this.termwise(TERMWISE_ADD, operandOf(total, wide), operandOf(batch, wide), total);
      }
      this.termwise(TERMWISE_ADD, operandOf(total, wide), ZERO, out);
    } finally {
      [total, batch].forEach(wipe);
    }
  }

  #sum(start: number, end: number, termAt: TermAt, out: Residues): void {
    const { packed, scratchBytes, sumBytes } = this.shape;
    const [core, tables, { n }] = [this.shape.core, this.#tables(), this.ring];
    const sum = new Uint8Array(sumBytes);
    try {
      for (let i = start; i < end; i++) {
        const [a, b] = termAt(i);
        expectSuccess(
          core.polyAccumulate(packed, n, scratchBytes, tables, a.kind, a.data, b.kind, b.data, sum),
        );
      }
      expectSuccess(core.polyFinish(packed, n, scratchBytes, tables, sum, out));
    } finally {
      sum.fill(0);
    }
  }

  /** `operation` is one of TERMWISE in core-c/ops/poly.mjs. */
  termwise(operation: number, a: Operand, b: Operand, out: ArrayBufferView): void {
    const { n, wide } = this.ring;
    expectSuccess(
      this.shape.core.polyTermwise(
        operation,
        n,
        Number(wide),
        this.#setup,
        a.kind,
        a.data,
        b.kind,
        b.data,
        out,
      ),
    );
  }
}
