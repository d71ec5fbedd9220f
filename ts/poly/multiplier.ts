/** The core's operations for one modulus, on arguments that are already checked. */
import { sizeOf, viewOf } from '../check/bytes.js';
import {
  KIND_PREPARED,
  MAX_DOT_TERMS,
  POLY_OVERLAPPING,
  POLY_SINGULAR,
  TERMWISE_ADD,
  TERMWISE_INVERT,
  TERMWISE_SCALE,
} from '../generated/poly.facts.js';
import { residueOf } from './numbers.js';
import { type Operand, type Residues, ZERO, newResidues, operandOf, wipe } from './operands.js';
import type { Parameters } from './options.js';
import type { Spectrum } from './prepared.js';
import { type Shape, setupOf } from './shape.js';
import { type Tables, expectSuccess, tablesOf } from './tables.js';
import { releaseTemporary, takeTemporary } from './temporary.js';

/** Gives a[0], b[0], a[1] and so on. */
type FactorAt = (index: number) => Operand;

const NOTHING = /* @__PURE__ */ new Uint8Array();

export class Multiplier {
  readonly #tables: () => Tables;
  readonly #setup: BigUint64Array;
  /** A reusable array of one entry, for the factor of `scale`. */
  #factor: Residues | undefined;

  constructor(
    readonly ring: Parameters,
    readonly shape: Shape,
  ) {
    this.#tables = tablesOf(ring, shape);
    this.#setup = setupOf(ring.q);
  }

  /** In an `unwrapped` ring, n is the length of this product. */
  multiply(a: Operand, b: Operand, out: Residues, n = this.ring.n): void {
    const { packed, scratchBytes } = this.shape;
    expectSuccess(
      this.shape.core.polyMultiply(
        packed,
        n,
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

  /** Overwrites `spectrum`, or makes a new one. */
  prepare(a: Operand, spectrum?: Spectrum): Spectrum {
    const { packed, prepareScratchBytes, preparedBytes } = this.shape;
    spectrum ??= { kind: KIND_PREPARED, data: new Uint8Array(preparedBytes) };
    expectSuccess(
      this.shape.core.polyPrepare(
        packed,
        this.ring.n,
        prepareScratchBytes,
        this.#tables(),
        a.kind,
        a.data,
        spectrum.data,
      ),
    );
    return spectrum;
  }

  /** `factorAt` is asked for each factor once, in order, and `out` is written after the last. */
  dot(count: number, factorAt: FactorAt, out: Residues): void {
    const { n, wide } = this.ring;
    const { terms } = this.shape;
    if (count <= terms) return this.#sum(0, count, factorAt, out);
    // A longer sum could exceed the product of the primes of `crt`, so it is added up in batches.
    const [total, batch] = [newResidues(n, wide), newResidues(n, wide)];
    try {
      for (let i = 0; i < count; i += terms) {
        this.#sum(i, Math.min(i + terms, count), factorAt, batch);
        this.termwise(TERMWISE_ADD, operandOf(total, wide), operandOf(batch, wide), total);
      }
      this.termwise(TERMWISE_ADD, operandOf(total, wide), ZERO, out);
    } finally {
      [total, batch].forEach(wipe);
    }
  }

  /** A sum that takes several calls of the core stays a spectrum between them. */
  #sum(start: number, end: number, factorAt: FactorAt, out: Residues): void {
    if (end - start <= MAX_DOT_TERMS) return this.#addTerms(start, end, factorAt, NOTHING, out);
    const sum = takeTemporary(this.shape.sumBytes);
    try {
      for (; end - start > MAX_DOT_TERMS; start += MAX_DOT_TERMS)
        this.#addTerms(start, start + MAX_DOT_TERMS, factorAt, sum, NOTHING);
      this.#addTerms(start, end, factorAt, sum, out);
    } finally {
      releaseTemporary(sum);
    }
  }

  #addTerms(
    start: number,
    end: number,
    factorAt: FactorAt,
    sum: Uint8Array,
    out: ArrayBufferView,
  ): void {
    const { core, packed, scratchBytes, sumBytes } = this.shape;
    const terms = end - start;
    const factors = new Array<ArrayBufferView>(2 * terms);
    let aKinds = 0;
    let bKinds = 0;
    for (let i = 0; i < terms; i++) {
      const a = factorAt(2 * (start + i));
      const b = factorAt(2 * (start + i) + 1);
      aKinds |= a.kind << (4 * i);
      bKinds |= b.kind << (4 * i);
      factors[2 * i] = a.data;
      factors[2 * i + 1] = b.data;
    }
    expectSuccess(
      core.polyDot(
        packed,
        this.ring.n,
        scratchBytes + sumBytes,
        this.#tables(),
        terms,
        aKinds >>> 0,
        bKinds >>> 0,
        sum,
        out,
        ...factors,
      ),
    );
  }

  /** `operation` is one of TERMWISE in core-c/ops/poly.mjs. */
  termwise(operation: number, a: Operand, b: Operand, out: ArrayBufferView): void {
    const status = this.#termwise(operation, a, b, out);
    if (status !== POLY_OVERLAPPING) return expectSuccess(status);
    const apart = takeTemporary(sizeOf(out));
    try {
      expectSuccess(this.#termwise(operation, a, b, apart));
      viewOf(out).set(apart);
    } finally {
      releaseTemporary(apart);
    }
  }

  #termwise(operation: number, a: Operand, b: Operand, out: ArrayBufferView): number {
    const { n, wide } = this.ring;
    const { core } = this.shape;
    return core.polyTermwise(
      operation,
      n,
      wide ? 1 : 0,
      this.#setup,
      a.kind,
      a.data,
      b.kind,
      b.data,
      out,
    );
  }

  scale(a: Operand, c: bigint, out: Residues): void {
    const { q, wide } = this.ring;
    const factor = (this.#factor ??= newResidues(1, wide));
    factor[0] = wide ? residueOf(c, q) : Number(residueOf(c, q));
    this.termwise(TERMWISE_SCALE, a, operandOf(factor, wide), out);
  }

  /** Inverts each entry in place, for a prime q. False if one of them is zero. */
  invertEntries(values: Residues): boolean {
    const status = this.#termwise(TERMWISE_INVERT, operandOf(values, this.ring.wide), ZERO, values);
    if (status === POLY_SINGULAR) return false;
    expectSuccess(status);
    return true;
  }

  /** `step` is from `readAutomorphism`. */
  automorphism(a: Operand, step: number, out: Residues): void {
    const { n, wide, negacyclic } = this.ring;
    const { core } = this.shape;
    expectSuccess(
      core.polyAutomorphism(
        step,
        negacyclic ? 1 : 0,
        n,
        wide ? 1 : 0,
        this.#setup,
        a.kind,
        a.data,
        out,
      ),
    );
  }
}
