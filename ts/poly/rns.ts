import { choose } from './choose.js';
import { Converter } from './convert.js';
import { sharedMethods } from './methods.js';
import { Multiplier } from './multiplier.js';
import { outUnlessIndex } from './operands.js';
import {
  MAX_N,
  invalid,
  moduloOf,
  readInteger,
  readNegacyclic,
  readOptions,
  readReversed,
  show,
} from './options.js';
import { report } from './report.js';
import { RnsElements } from './rns-elements.js';
import { fromCoefficients, toBigInts } from './rns-integers.js';
import { readModuli, readRoots } from './rns-options.js';
import { schemeMethods } from './scheme-methods.js';
import { Transform } from './transform.js';
import type { RnsRing, RnsRingOptions } from './types.js';

/**
 * Polynomials modulo a product of NTT primes, held as their residues modulo each.
 *
 * @throws {RingkexError} `LIMIT_EXCEEDED` past 64 primes, 62 bits or 2^23 entries,
 *   `INVALID_PARAMETER` if a modulus is repeated or is not a prime with the root that n needs,
 *   or if one of `roots` has the wrong order.
 */
export function createRnsRing(options: RnsRingOptions): RnsRing {
  const given = readOptions('createRnsRing', options, [
    'n',
    'moduli',
    'modulo',
    'method',
    'roots',
    'order',
  ]);
  const n = readInteger('n', given.n, 1, MAX_N);
  const rings = readModuli(given.moduli, n, readNegacyclic(given.modulo));
  const { method } = given;
  const multipliers = rings.map((ring) => new Multiplier(ring, choose(ring, method)));
  const reversed = readReversed(given.order, n);
  const roots = readRoots(given.roots, rings);
  const transforms = multipliers.map((each, i) => new Transform(each, reversed, roots?.[i]));
  const { core } = multipliers[0]!.shape;
  const converter = new Converter(rings, core);
  const plans = Object.freeze(multipliers.map(({ shape }) => report(n, shape)));
  const moduli = Object.freeze(rings.map(({ q }) => q));
  const modulo = moduloOf(rings[0]!);
  const primes = plans.map(
    (plan, i) => `${moduli[i]} by ${plan.method} (${plan.lanes} x ${plan.laneBits} bits)`,
  );
  const identity = `n = ${n}, ${modulo} and the moduli ${primes.join(', ')}`;
  const elements = new RnsElements(n, rings.length);

  const members = Object.freeze({
    n,
    moduli,
    modulo,
    plans,
    get roots() {
      return Object.freeze(transforms.map(({ root }) => root!));
    },
    ...sharedMethods({ elements, multipliers, transforms, converter, identity }),
    ...schemeMethods(elements, rings, converter, core),
    fromCoefficients: (polynomial: unknown, out?: unknown) =>
      fromCoefficients(elements, multipliers, polynomial, outUnlessIndex(out)),
    toBigInts(a: unknown, how: unknown = {}) {
      // As a callback for `map`, it gets an index in place of the options.
      const { centered = false } =
        typeof how === 'number' ? {} : readOptions('toBigInts', how, ['centered']);
      if (typeof centered !== 'boolean')
        invalid(`centered must be true or false, got ${show(centered)}`);
      return toBigInts(elements.read('a', a), n, moduli, centered);
    },
  });
  converter.allowAsTarget(members);
  return members as RnsRing;
}
