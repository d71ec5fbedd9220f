/** `sample`: checks of its arguments. core-c/poly/sample.c does the rest in one call. */
import { expectBytes, isObject, sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOneOf, expectOptions } from '../check/options.js';
import {
  MAX_ETA,
  SAMPLE_BINOMIAL,
  SAMPLE_SEED_BYTES,
  SAMPLE_TERNARY,
  SAMPLE_UNIFORM,
} from '../generated/poly.facts.js';
import type { PolyOperations } from '../generated/poly.js';
import { type Residues, readOut } from './operands.js';
import { type Parameters, invalid, readInteger } from './options.js';
import { expectSuccess } from './tables.js';

/** The kind, and eta or else 0. */
function readDistribution(distribution: unknown): [number, number] {
  if (isObject(distribution)) {
    const { binomial } = expectOptions('a distribution', distribution, ['binomial']);
    return [SAMPLE_BINOMIAL, readInteger('binomial', binomial, 1, MAX_ETA)];
  }
  const name = expectOneOf(
    'distribution',
    distribution,
    ['uniform', 'ternary'],
    ' or { binomial }',
  );
  return [name === 'uniform' ? SAMPLE_UNIFORM : SAMPLE_TERNARY, 0];
}

/** With no seed, the binding draws one from the platform. */
function readSeed(options: unknown): [Uint8Array | undefined, number] {
  const given = expectOptions('sample', options, ['seed', 'nonce']);
  // A seed that is named but undefined is a mistake, and must not give a result that nobody can repeat.
  if (!('seed' in given || 'nonce' in given)) return [undefined, 0];
  const { seed, nonce } = given;
  if (seed === undefined || nonce === undefined)
    invalid(
      `sample takes seed and nonce together, got no ${seed === undefined ? 'seed' : 'nonce'}`,
    );
  const bytes = expectBytes('seed', seed);
  if (sizeOf(bytes) !== SAMPLE_SEED_BYTES) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `seed must be ${SAMPLE_SEED_BYTES} bytes, got ${sizeOf(bytes)}`,
    );
  }
  return [bytes, readInteger('nonce', nonce, 0, Number.MAX_SAFE_INTEGER)];
}

export function samplerOf(rings: readonly Parameters[], core: PolyOperations) {
  const { n, wide } = rings[0]!;
  const moduli = BigUint64Array.from(rings, ({ q }) => q);
  return (distribution: unknown, options?: unknown, out?: unknown): Residues => {
    const [kind, eta] = readDistribution(distribution);
    const [seed, nonce] = readSeed(options);
    const result = readOut(out, n * rings.length, wide);
    const [low, high] = [nonce >>> 0, Math.floor(nonce / 2 ** 32)];
    expectSuccess(
      core.polySample(kind, eta, low, high, n, rings.length, Number(wide), moduli, seed, result),
    );
    return result;
  };
}
