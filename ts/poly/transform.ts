/** `ntt`, `intt` and `inverse` for one modulus. */
import { RingkexError } from '../check/errors.js';
import { TERMWISE_ADD } from '../generated/poly.facts.js';
import { chirp } from './chirp.js';
import { valuesShape } from './choose.js';
import type { Multiplier } from './multiplier.js';
import { isPowerOfTwo } from './numbers.js';
import { type Operand, type Residues, ZERO, newResidues, operandOf, wipe } from './operands.js';
import { moduloOf } from './options.js';
import { defaultRoot, hasRoot, refuseRootless } from './roots.js';
import { expectSuccess, tablesOf } from './tables.js';

type Run = (a: Operand, out: Residues) => void;

function radixTwo(
  { ring, shape: products }: Multiplier,
  root: bigint,
  inverse: boolean,
  reversed: boolean,
): Run {
  const shape = valuesShape(ring, products);
  const tables = tablesOf(ring, shape, root);
  return (a, out) =>
    expectSuccess(
      shape.core.polyTransform(
        shape.packed,
        ring.n,
        shape.scratchBytes,
        tables(),
        Number(inverse),
        Number(reversed),
        a.kind,
        a.data,
        out,
      ),
    );
}

/** The root and the tables are found when they are first needed. */
export class Transform {
  readonly #runs: (Run | undefined)[] = [];
  #root: bigint | undefined;

  constructor(
    private readonly multiplier: Multiplier,
    private readonly reversed: boolean,
    root?: bigint,
  ) {
    this.#root = root;
  }

  get root(): bigint | undefined {
    const { ring } = this.multiplier;
    return (this.#root ??= hasRoot(ring) ? defaultRoot(ring) : undefined);
  }

  run(inverse: boolean, a: Operand, out: Residues): void {
    const { multiplier } = this;
    const { n } = multiplier.ring;
    const root = this.root ?? refuseRootless(inverse ? 'intt' : 'ntt', multiplier.ring);
    if (n === 1) return multiplier.termwise(TERMWISE_ADD, a, ZERO, out);
    (this.#runs[Number(inverse)] ??= isPowerOfTwo(n)
      ? radixTwo(multiplier, root, inverse, this.reversed)
      : chirp(multiplier, root, inverse))(a, out);
  }

  /** 1 / a, whose values are the inverses of a's. `out` is written only if there is one. */
  invert(a: Operand, out: Residues): void {
    const { ring } = this.multiplier;
    if (this.root === undefined) refuseRootless('inverse', ring);
    const values = newResidues(ring.n, ring.wide);
    try {
      this.run(false, a, values);
      if (!this.multiplier.invertEntries(values)) {
        throw new RingkexError(
          'NOT_INVERTIBLE',
          `a has no inverse: it shares a factor with ${moduloOf(ring)} modulo ${ring.q} (if it is random, draw another)`,
        );
      }
      this.run(true, operandOf(values, ring.wide), out);
    } finally {
      wipe(values);
    }
  }
}
