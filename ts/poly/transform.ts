/** `ntt` and `intt` for one modulus. */
import { TERMWISE_ADD } from '../generated/poly.facts.js';
import { chirp } from './chirp.js';
import { valuesShape } from './choose.js';
import type { Multiplier } from './multiplier.js';
import {
  hasOrder,
  hasRoot,
  isPowerOfTwo,
  isPrime,
  nearbyPrime,
  residueOf,
  smallestRoot,
} from './numbers.js';
import { type Operand, type Residues, ZERO } from './operands.js';
import { type Parameters, invalid, moduloOf, orderOf, show } from './options.js';
import { expectSuccess, tablesOf } from './tables.js';

type Run = (a: Operand, out: Residues) => void;

export function refuseRootless(what: string, ring: Parameters): never {
  const { n, q } = ring;
  const order = orderOf(ring);
  const found = isPrime(q) ? `${order} does not divide ${q - 1n}` : `${q} is not prime`;
  invalid(
    `${what} needs a prime q with ${order} dividing q - 1 (for n = ${n} and ${moduloOf(ring)}), ` +
      `but ${found}; q = ${nearbyPrime(q, order)} would serve`,
  );
}

function readRoot(root: unknown, ring: Parameters): bigint {
  const order = orderOf(ring);
  if (!hasRoot(ring.q, order)) refuseRootless('the option root', ring);
  if (typeof root === 'bigint' || Number.isSafeInteger(root)) {
    const residue = residueOf(BigInt(root as number | bigint), ring.q);
    if (hasOrder(residue, order, ring.q)) return residue;
  }
  invalid(
    `root must have order exactly ${order} modulo ${ring.q}, as ${smallestRoot(ring.q, order)} has, got ${show(root)}`,
  );
}

function radixTwo({ ring, shape: products }: Multiplier, root: bigint, inverse: boolean): Run {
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
    root?: unknown,
  ) {
    if (root !== undefined) this.#root = readRoot(root, multiplier.ring);
  }

  get root(): bigint | undefined {
    const { q } = this.multiplier.ring;
    const order = orderOf(this.multiplier.ring);
    return (this.#root ??= hasRoot(q, order) ? smallestRoot(q, order) : undefined);
  }

  run(inverse: boolean, a: Operand, out: Residues): void {
    const { multiplier } = this;
    const { n } = multiplier.ring;
    const root = this.root ?? refuseRootless(inverse ? 'intt' : 'ntt', multiplier.ring);
    if (n === 1) return multiplier.termwise(TERMWISE_ADD, a, ZERO, out);
    (this.#runs[Number(inverse)] ??= (isPowerOfTwo(n) ? radixTwo : chirp)(
      multiplier,
      root,
      inverse,
    ))(a, out);
  }
}
