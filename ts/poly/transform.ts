/** `ntt` and `intt` for one modulus. */
import { polyCore } from '../generated/poly.js';
import { valuesShape } from './choose.js';
import { truncatedProduct, unwrapped } from './convolve.js';
import { ADD, type Multiplier, SCALE } from './multiplier.js';
import {
  hasOrder,
  hasRoot,
  inverseModPrime,
  isPowerOfTwo,
  isPrime,
  nearbyPrime,
  power,
  residueOf,
  smallestRoot,
} from './numbers.js';
import {
  type Operand,
  PREPARED,
  type Residues,
  ZERO,
  newResidues,
  operandOf,
  wipe,
} from './operands.js';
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
      polyCore().polyTransform(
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

/**
 * Bluestein's transform, for any other n. With T(k) = k (k + 1) / 2, i * j = T(i - 1) + T(j) -
 * T(j - i), so the sum of a[i] * w^(i * j) is a convolution between two termwise products. x^n+1
 * has a further factor root^i on coefficient i.
 */
function chirp(multiplier: Multiplier, root: bigint, inverse: boolean): Run {
  const { n, q, wide, negacyclic } = multiplier.ring;
  const order = orderOf(multiplier.ring);
  const base = inverse ? inverseModPrime(root, q) : root;
  const powers = new BigUint64Array(order).fill(1n);
  for (let i = 1; i < order; i++) powers[i] = (powers[i - 1]! * base) % q;

  /** Entry i is factor * base^exponent(i). */
  const table = (length: number, factor: bigint, exponent: (i: number) => number): Operand => {
    const residues = newResidues(length, wide);
    for (let i = 0; i < length; i++) {
      const value = (factor * powers[((exponent(i) % order) + order) % order]!) % q;
      residues[i] = wide ? value : Number(value);
    }
    return operandOf(residues, wide);
  };
  const triangle = (k: number): number => (k * (k + 1)) / (negacyclic ? 1 : 2);
  const radix = power(2n, 64n, q);
  const before = table(n, radix, (i) => triangle(i - 1) + (negacyclic && !inverse ? i : 0));
  const scale = inverse ? radix * inverseModPrime(BigInt(n), q) : radix;
  const after = table(n, scale, (j) => triangle(j) + (negacyclic && inverse ? j : 0));
  const cyclic = unwrapped(2 * n - 1, multiplier.ring);
  const size = cyclic.ring.n;
  const filter = {
    kind: PREPARED,
    data: cyclic.prepare(table(size, 1n, (d) => -triangle(d < n ? d : d - size))),
  };

  return (a, out) => {
    const scaled = newResidues(n, wide);
    multiplier.termwise(SCALE, a, before, scaled);
    const sums = truncatedProduct(cyclic, operandOf(scaled, wide), filter, n);
    multiplier.termwise(SCALE, operandOf(sums, wide), after, out);
    [scaled, sums].forEach(wipe);
  };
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
    if (n === 1) return multiplier.termwise(ADD, a, ZERO, out);
    (this.#runs[Number(inverse)] ??= (isPowerOfTwo(n) ? radixTwo : chirp)(
      multiplier,
      root,
      inverse,
    ))(a, out);
  }
}
