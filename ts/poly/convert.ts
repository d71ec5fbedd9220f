/** `convert` and `rescale`, which take a polynomial from one ring to another. */
import { describe } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import type { PolyOperations } from '../generated/poly.js';
import { mixedRadix, rowOf } from './garner.js';
import { type Operand, type Residues, readOut } from './operands.js';
import { type Parameters, invalid } from './options.js';
import { primesTable, wordTable } from './rescale.js';
import { expectSuccess } from './tables.js';

/** A `Ring`'s one modulus, or the primes of an `RnsRing`. */
type Moduli = readonly Parameters[];

const moduliOf = new WeakMap<object, Moduli>();

/** The centred integer plus floor(Q/2) lies in [0, Q), so Garner's digits give it exactly. */
function convertTable(sources: readonly bigint[], targets: readonly bigint[]): bigint[] {
  const { rows, radices, product } = mixedRadix(sources);
  return [...rows, ...targets.flatMap((t) => rowOf(t, [-(product / 2n), ...radices]))];
}

function rescaleTable(sources: readonly bigint[], targets: readonly bigint[]): bigint[] {
  return sources.length > 1 ? primesTable(sources, targets) : wordTable(sources[0]!, targets);
}

/** Converts from one ring. It keeps small tables for each target, while that target lives. */
export class Converter {
  /** Those of `convert`, and those of `rescale`. */
  readonly #tables: WeakMap<Moduli, BigUint64Array>[] = [];

  constructor(
    private readonly sources: Moduli,
    private readonly core: PolyOperations,
  ) {}

  /** Registers this ring's public object, so that other rings can convert into it. */
  allowAsTarget(ring: object): void {
    moduliOf.set(ring, this.sources);
  }

  #readTarget(target: unknown): Moduli {
    const targets = moduliOf.get(target as object);
    if (!targets) {
      throw new RingkexError(
        'INVALID_TYPE',
        `target must be a ring from createRing or createRnsRing, got ${describe(target)}`,
      );
    }
    const [{ n }, found] = [this.sources[0]!, targets[0]!.n];
    return found === n ? targets : invalid(`target must have n = ${n} too, got n = ${found}`);
  }

  #table(targets: Moduli, rescales: boolean): BigUint64Array {
    const tables = (this.#tables[Number(rescales)] ??= new WeakMap());
    if (!tables.has(targets)) {
      const [from, to] = [this.sources, targets].map((rings) => rings.map(({ q }) => q));
      tables.set(
        targets,
        BigUint64Array.from((rescales ? rescaleTable : convertTable)(from!, to!)),
      );
    }
    return tables.get(targets)!;
  }

  run({ kind, data }: Operand, target: unknown, out: unknown, rescales = false): Residues {
    const { sources, core } = this;
    const targets = this.#readTarget(target);
    const { n, wide } = targets[0]!;
    const result = readOut(out, n * targets.length, wide);
    const table = this.#table(targets, rescales);
    const narrow = Number(!wide && !sources[0]!.wide);
    expectSuccess(
      rescales && sources.length === 1
        ? core.polyRescale(n, targets.length, Number(wide), narrow, table, kind, data, result)
        : core.polyConvert(
            n,
            sources.length,
            targets.length,
            Number(wide),
            table,
            kind,
            data,
            result,
          ),
    );
    return result;
  }
}
