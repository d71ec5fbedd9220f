/** `convert`: the public constants of core-c/poly/convert.c, and the rings that can be targets. */
import { describe } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import type { PolyOperations } from '../generated/poly.js';
import { inverseModPrime, residueOf } from './numbers.js';
import { type Operand, type Residues, readOut } from './operands.js';
import { type Parameters, invalid } from './options.js';
import { expectSuccess } from './tables.js';

/** A `Ring`'s one modulus, or the primes of an `RnsRing`. */
type Moduli = readonly Parameters[];

const moduliOf = new WeakMap<object, Moduli>();

/**
 * With Q the product of the sources, the centred integer plus floor(Q/2) lies in [0, Q). So that is
 * the sum of digit[i] * radix[i], where radix[i] is the product of the sources before i, and
 * digit[i] is below source i. Modulo source i the later terms vanish, which gives digit[i].
 */
function tableOf(sources: Moduli, targets: Moduli): BigUint64Array {
  const radices = [1n];
  sources.forEach(({ q }, i) => radices.push(radices[i]! * q));
  const half = radices.pop()! / 2n;
  const row = (q: bigint, terms: bigint[]) => [q, ...terms.map((term) => residueOf(term, q))];
  const digits = sources.map(({ q }, i) => {
    const inverse = i === 0 ? 1n : inverseModPrime(radices[i]!, q);
    const weights = radices.map((radix, j) => (j === i ? inverse : -radix * inverse));
    return row(q, [half * inverse, ...weights]);
  });
  const results = targets.map(({ q }) => row(q, [-half, ...radices]));
  return BigUint64Array.from([...digits, ...results].flat());
}

/** Converts from one ring. It keeps a small table for each target, while that target lives. */
export class Converter {
  #tables: WeakMap<Moduli, BigUint64Array> | undefined;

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

  run({ kind, data }: Operand, target: unknown, out: unknown): Residues {
    const { sources, core } = this;
    const targets = this.#readTarget(target);
    const { n, wide } = targets[0]!;
    const result = readOut(out, n * targets.length, wide);
    const tables = (this.#tables ??= new WeakMap());
    if (!tables.has(targets)) tables.set(targets, tableOf(sources, targets));
    const table = tables.get(targets)!;
    expectSuccess(
      core.polyConvert(n, sources.length, targets.length, Number(wide), table, kind, data, result),
    );
    return result;
  }
}
