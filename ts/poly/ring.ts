import { choose } from './choose.js';
import { ADD, CENTER, Multiplier, SUBTRACT } from './multiplier.js';
import {
  type Operand,
  PREPARED,
  type Residues,
  ZERO,
  readOut,
  readPairs,
  readPolynomial,
} from './operands.js';
import {
  MAX_N,
  moduloOf,
  readInteger,
  readModulus,
  readNegacyclic,
  readOptions,
} from './options.js';
import { makePrepared, spectraOf } from './prepared.js';
import { report } from './report.js';
import { Transform } from './transform.js';
import type { Ring, RingOptions } from './types.js';

/**
 * The ring of polynomials with n coefficients modulo q, and modulo x^n+1 or x^n-1. A `number` q
 * gives `Uint32Array` results, and a `bigint` q gives `BigUint64Array`.
 *
 * @throws {RingkexError} `LIMIT_EXCEEDED` if n or q is too large, `INVALID_PARAMETER` if an option
 *   is unknown, or if the method or the root does not exist for this n and q.
 */
export function createRing(options: RingOptions<number>): Ring<number>;
export function createRing(options: RingOptions<bigint>): Ring<bigint>;
export function createRing(options: RingOptions): Ring;
export function createRing(options: RingOptions): Ring {
  const given = readOptions('createRing', options, [
    'n',
    'q',
    'modulo',
    'method',
    'rounds',
    'root',
  ]);
  const n = readInteger('n', given.n, 1, MAX_N);
  const { q, wide } = readModulus(given.q);
  const ring = { n, q, wide, negacyclic: readNegacyclic(given.modulo) };
  const multiplier = new Multiplier(ring, choose(ring, given.method, given.rounds));
  const transform = new Transform(multiplier, given.root);
  const plan = report(n, multiplier.shape);
  const modulo = moduloOf(ring);
  const identity = `n = ${n}, q = ${q}${wide ? 'n' : ''}, ${modulo} by ${plan.method} (${plan.laneBits} bits, ${plan.rounds} rounds)`;
  const exposed = (value: bigint): number | bigint => (wide ? value : Number(value));

  const readFactor = (name: string, value: unknown): Operand => {
    const spectra = spectraOf(name, value, identity);
    return spectra ? { kind: PREPARED, data: spectra[0]! } : readPolynomial(name, value, ring);
  };
  const termwise =
    (operation: number) =>
    (a: unknown, b: unknown, out?: unknown): Residues => {
      const result = readOut(out, n, wide);
      multiplier.termwise(
        operation,
        readPolynomial('a', a, ring),
        readPolynomial('b', b, ring),
        result,
      );
      return result;
    };
  const transforming =
    (inverse: boolean) =>
    (a: unknown, out?: unknown): Residues => {
      const result = readOut(out, n, wide);
      transform.run(inverse, readPolynomial('a', a, ring), result);
      return result;
    };

  return Object.freeze({
    n,
    q: exposed(q),
    modulo,
    plan,
    get root() {
      const { root } = transform;
      return root === undefined ? undefined : exposed(root);
    },
    multiply(a: unknown, b: unknown, out?: unknown) {
      const result = readOut(out, n, wide);
      multiplier.multiply(readFactor('a', a), readFactor('b', b), result);
      return result;
    },
    dot(a: unknown, b: unknown, out?: unknown) {
      const result = readOut(out, n, wide);
      multiplier.dot(readPairs(a, b, readFactor), result);
      return result;
    },
    prepare: (a: unknown) =>
      makePrepared(identity, [multiplier.prepare(readPolynomial('a', a, ring))]),
    add: termwise(ADD),
    subtract: termwise(SUBTRACT),
    center(a: unknown) {
      const result = wide ? new BigInt64Array(n) : new Int32Array(n);
      multiplier.termwise(CENTER, readPolynomial('a', a, ring), ZERO, result);
      return result;
    },
    ntt: transforming(false),
    intt: transforming(true),
  }) as Ring;
}
