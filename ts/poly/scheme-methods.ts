/**
 * The methods that a lattice scheme needs besides arithmetic, which need no plan. They read their
 * arguments in the order that methods.ts explains.
 */
import type { PolyOperations } from '../generated/poly.js';
import type { Converter } from './convert.js';
import type { Elements, Operation } from './methods.js';
import { type Operand, ZERO, outUnlessIndex, readScalar } from './operands.js';
import { type Parameters, reduceExponent } from './options.js';
import { Packer } from './packing.js';
import { samplerOf } from './sample.js';
import { setupOf } from './shape.js';
import { expectSuccess } from './tables.js';
import type { SchemeSteps } from './types.js';

type Methods = Record<keyof SchemeSteps<never, never, never>, (...args: never[]) => unknown>;

/** `rings` has a `Ring`'s one modulus, or each prime of an `RnsRing`. */
export function schemeMethods(
  elements: Elements,
  rings: readonly Parameters[],
  converter: Converter,
  core: PolyOperations,
): Methods {
  const ring = rings[0]!;
  const { n } = ring;
  const [wide, negacyclic] = [Number(ring.wide), Number(ring.negacyclic)];
  const setups = rings.map(({ q }) => setupOf(q));
  const packer = new Packer(elements, rings, setups, core);
  const read = (a: unknown): Operand =>
    elements.read('a', Array.isArray(a) ? elements.copy('a', a) : a);

  return {
    sample: samplerOf(rings, core),
    toBytes: (a: unknown) => packer.toBytes(read(a)),
    fromBytes: (bytes: unknown, out?: unknown) => packer.fromBytes(bytes, outUnlessIndex(out)),
    rescale: (a: unknown, target: unknown, out?: unknown) =>
      converter.run(read(a), target, out, true),
    shift(a: unknown, k: unknown, out?: unknown) {
      const places = reduceExponent(readScalar('k', k), ring);
      const operation: Operation = (i, slice, { kind, data }) =>
        expectSuccess(core.polyShift(places, negacyclic, n, wide, setups[i]!, kind, data, slice));
      return elements.apply(operation, out, read(a), ZERO);
    },
  };
}
