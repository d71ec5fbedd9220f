import { refuseExtra } from '../check/options.js';
import {
  TERMWISE_ADD,
  TERMWISE_CENTER,
  TERMWISE_MULTIPLY,
  TERMWISE_SUBTRACT,
} from '../generated/poly.facts.js';
import { choose } from './choose.js';
import { Converter } from './convert.js';
import { Multiplier } from './multiplier.js';
import {
  type Operand,
  type Residues,
  ZERO,
  outUnlessIndex,
  readOut,
  readPolynomial,
  readScalar,
  readSignedOut,
} from './operands.js';
import {
  MAX_N,
  moduloOf,
  readAutomorphism,
  readInteger,
  readModulus,
  readNegacyclic,
  readOptions,
  readReversed,
} from './options.js';
import { makePrepared, spectraOf } from './prepared.js';
import { report } from './report.js';
import { readRoot } from './roots.js';
import { Transform } from './transform.js';
import type { Ring, RingOptions } from './types.js';
import { factorName, readFactors, watchOperands } from './watch.js';

/**
 * The ring of polynomials with n coefficients modulo q, and modulo x^n+1 or x^n-1. A `number` q
 * gives `Uint32Array` results, and a `bigint` q gives `BigUint64Array`.
 *
 * @throws {RingkexError} `LIMIT_EXCEEDED` if n or q is too large, `INVALID_PARAMETER` if an option
 *   is unknown, or if the method or the root does not exist for this n and q.
 */
export function createRing(options: RingOptions<number>): Ring<number>;
export function createRing(options: RingOptions<bigint>): Ring<bigint>;
export function createRing<Q extends number | bigint>(options: RingOptions<Q>): Ring<Q>;
export function createRing(options: RingOptions): Ring {
  refuseExtra('createRing', arguments, 1);
  const given = readOptions('createRing', options, [
    'n',
    'q',
    'modulo',
    'method',
    'rounds',
    'root',
    'order',
  ]);
  const n = readInteger('n', given.n, 1, MAX_N);
  const { q, wide } = readModulus(given.q);
  const ring = { n, q, wide, negacyclic: readNegacyclic(given.modulo) };
  const multiplier = new Multiplier(ring, choose(ring, given.method, given.rounds));
  const reversed = readReversed(given.order, n);
  const root = given.root === undefined ? undefined : readRoot('root', given.root, ring);
  const transform = new Transform(multiplier, reversed, root);
  const converter = new Converter([ring], multiplier.shape.core);
  const plan = report(n, multiplier.shape);
  const modulo = moduloOf(ring);
  const identity = `n = ${n}, q = ${q}${wide ? 'n' : ''}, ${modulo} by ${plan.method} (${plan.lanes} x ${plan.laneBits} bits, ${plan.rounds} rounds)`;
  const exposed = (value: bigint): number | bigint => (wide ? value : Number(value));

  const readFactor = (name: string, value: unknown): Operand =>
    spectraOf(name, value, identity)?.[0] ?? readPolynomial(name, value, ring);
  const termwise = (what: string, operation: number) =>
    function (a: unknown, b: unknown, out?: unknown): Residues {
      refuseExtra(what, arguments, 3);
      const result = readOut(out, n, wide);
      const watch = watchOperands(a, b, out);
      const left = readPolynomial('a', a, ring);
      const right = readPolynomial('b', b, ring);
      watch?.confirm();
      multiplier.termwise(operation, left, right, result);
      return result;
    };
  const readSoleOperand = (a: unknown, out: unknown): Operand => {
    const watch = watchOperands(a, undefined, out);
    const operand = readPolynomial('a', a, ring);
    watch?.confirm();
    return operand;
  };
  const unary = (what: string, run: (a: Operand, result: Residues) => void) =>
    function (a: unknown, out?: unknown): Residues {
      refuseExtra(what, arguments, 2);
      const result = readOut(out, n, wide);
      run(readSoleOperand(a, out), result);
      return result;
    };

  const members = Object.freeze({
    n,
    q: exposed(q),
    modulo,
    plan,
    get root() {
      const { root } = transform;
      return root === undefined ? undefined : exposed(root);
    },
    multiply(a: unknown, b: unknown, out?: unknown) {
      refuseExtra('multiply', arguments, 3);
      const result = readOut(out, n, wide);
      const watch = watchOperands(a, b, out);
      const left = readFactor('a', a);
      const right = readFactor('b', b);
      watch?.confirm();
      multiplier.multiply(left, right, result);
      return result;
    },
    dot(a: unknown, b: unknown, out?: unknown) {
      refuseExtra('dot', arguments, 3);
      const result = readOut(out, n, wide);
      // A plain array is reduced only when its term is reached, so that the copies do not pile up.
      let lastPlain = -1;
      const { factors, watch } = readFactors(
        a,
        b,
        out,
        (name, value, index): Operand | unknown[] => {
          if (!Array.isArray(value)) return readFactor(name, value);
          lastPlain = index;
          return value;
        },
      );
      const operandAt = (index: number): Operand => {
        const factor = factors[index]!;
        if (!Array.isArray(factor)) return factor;
        const operand = readPolynomial(factorName(index), factor, ring);
        if (index === lastPlain) watch.confirm();
        return operand;
      };
      multiplier.dot(factors.length / 2, operandAt, result);
      return result;
    },
    prepare(a: unknown) {
      refuseExtra('prepare', arguments, 1);
      return makePrepared(identity, [multiplier.prepare(readPolynomial('a', a, ring))]);
    },
    add: termwise('add', TERMWISE_ADD),
    subtract: termwise('subtract', TERMWISE_SUBTRACT),
    center(a: unknown) {
      const out = outUnlessIndex('center', arguments);
      const result = readSignedOut(out, n, wide);
      multiplier.termwise(TERMWISE_CENTER, readSoleOperand(a, out), ZERO, result);
      return result;
    },
    pointwise: termwise('pointwise', TERMWISE_MULTIPLY),
    scale(a: unknown, c: unknown, out?: unknown) {
      refuseExtra('scale', arguments, 3);
      const result = readOut(out, n, wide);
      multiplier.scale(readSoleOperand(a, out), readScalar('c', c), result);
      return result;
    },
    automorphism(a: unknown, k: unknown, out?: unknown) {
      refuseExtra('automorphism', arguments, 3);
      const result = readOut(out, n, wide);
      const step = readAutomorphism(readScalar('k', k), ring);
      multiplier.automorphism(readSoleOperand(a, out), step, result);
      return result;
    },
    convert(a: unknown, target: unknown, out?: unknown) {
      refuseExtra('convert', arguments, 3);
      return converter.run(target, out, () => readSoleOperand(a, out));
    },
    ntt: unary('ntt', (a, result) => transform.run(false, a, result)),
    intt: unary('intt', (a, result) => transform.run(true, a, result)),
    inverse: unary('inverse', (a, result) => transform.invert(a, result)),
  });
  converter.offerAsTarget(members);
  return members as Ring;
}
