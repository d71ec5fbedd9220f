/**
 * The methods that a lattice scheme needs besides arithmetic, which need no plan. They read their
 * arguments in the order that methods.ts explains.
 */
import type { PolyOperations } from '../generated/poly.js';
import type { Elements, Operation } from './methods.js';
import { type Operand, ZERO, readScalar } from './operands.js';
import { type Parameters, reduceExponent } from './options.js';
import { setupOf } from './shape.js';
import { expectSuccess } from './tables.js';
import type { SchemeSteps } from './types.js';

type Methods = Record<keyof SchemeSteps<never, never, never>, (...args: never[]) => unknown>;

/** `rings` has a `Ring`'s one modulus, or each prime of an `RnsRing`. */
export function schemeMethods(
  elements: Elements,
  rings: readonly Parameters[],
  core: PolyOperations,
): Methods {
  const ring = rings[0]!;
  const { n } = ring;
  const [wide, negacyclic] = [Number(ring.wide), Number(ring.negacyclic)];
  const setups = rings.map(({ q }) => setupOf(q));
  const read = (a: unknown): Operand =>
    elements.read('a', Array.isArray(a) ? elements.copy('a', a) : a);

  return {
    shift(a: unknown, k: unknown, out?: unknown) {
      const places = reduceExponent(readScalar('k', k), ring);
      const operation: Operation = (i, slice, { kind, data }) =>
        expectSuccess(core.polyShift(places, negacyclic, n, wide, setups[i]!, kind, data, slice));
      return elements.apply(operation, out, read(a), ZERO);
    },
  };
}
