import { TERMWISE_CENTER } from '../generated/poly.facts.js';
import { choose } from './choose.js';
import { Converter } from './convert.js';
import { Decomposer } from './decompose.js';
import { sharedMethods } from './methods.js';
import { Multiplier } from './multiplier.js';
import { ZERO, outUnlessIndex, readSignedOut } from './operands.js';
import {
  MAX_N,
  moduloOf,
  readInteger,
  readModulus,
  readNegacyclic,
  readOptions,
  readReversed,
} from './options.js';
import { report } from './report.js';
import { RingElements } from './ring-elements.js';
import { readRoot } from './roots.js';
import { schemeMethods } from './scheme-methods.js';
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
export function createRing<Q extends number | bigint>(options: RingOptions<Q>): Ring<Q>;
export function createRing(options: RingOptions): Ring {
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
  const { core } = multiplier.shape;
  const converter = new Converter([ring], core);
  const decomposer = new Decomposer(ring, core);
  const plan = report(n, multiplier.shape);
  const modulo = moduloOf(ring);
  const identity = `n = ${n}, q = ${q}${wide ? 'n' : ''}, ${modulo} by ${plan.method} (${plan.lanes} x ${plan.laneBits} bits, ${plan.rounds} rounds)`;
  const exposed = (value: bigint): number | bigint => (wide ? value : Number(value));
  const elements = new RingElements(ring);

  const members = Object.freeze({
    n,
    q: exposed(q),
    modulo,
    plan,
    get root() {
      const { root } = transform;
      return root === undefined ? undefined : exposed(root);
    },
    ...sharedMethods({
      elements,
      multipliers: [multiplier],
      transforms: [transform],
      converter,
      identity,
    }),
    ...schemeMethods(elements, [ring], converter, core),
    decompose: (a: unknown, options: unknown, out?: unknown) => decomposer.run(a, options, out),
    center(a: unknown, out?: unknown) {
      const operand = elements.read('a', Array.isArray(a) ? elements.copy('a', a) : a);
      const result = readSignedOut(outUnlessIndex(out), n, wide);
      multiplier.termwise(TERMWISE_CENTER, operand, ZERO, result);
      return result;
    },
  });
  converter.allowAsTarget(members);
  return members as Ring;
}
