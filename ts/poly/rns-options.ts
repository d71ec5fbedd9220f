/** Checks of the options `moduli` and `roots` of an RNS ring. */
import { describe, typedArrayName } from '../check/bytes.js';
import { MAX_MODULI } from '../generated/poly.facts.js';
import { lengthOf } from './operands.js';
import { type Parameters, exceeded, invalid, readInteger, show } from './options.js';
import { hasRoot, readRoot, refuseRootless } from './roots.js';

const MAX_ENTRIES = 2 ** 23;

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || typedArrayName(value) === 'BigUint64Array';

/** The ring modulo each of the primes. */
export function readModuli(moduli: unknown, n: number, negacyclic: boolean): Parameters[] {
  if (!isList(moduli)) {
    invalid(`moduli must be an array of primes, as from findNttPrimes, got ${describe(moduli)}`);
  }
  const length = readInteger('the number of moduli', lengthOf('moduli', moduli), 1, MAX_MODULI);
  if (n * length > MAX_ENTRIES)
    exceeded(`n times the number of moduli must be at most 2^23, got ${n} * ${length}`);
  const seen = new Set<bigint>();
  return Array.from({ length }, (_, i) => {
    const value = moduli[i];
    const q =
      typeof value === 'bigint' || Number.isSafeInteger(value)
        ? BigInt(value as number | bigint)
        : 0n;
    if (q < 2n)
      invalid(`moduli[${i}] must be a prime, as a bigint or an exact number, got ${show(value)}`);
    if (q >> 62n) exceeded(`moduli[${i}] must be below 2^62, got ${show(q)}`);
    if (seen.has(q)) invalid(`moduli must be distinct, got ${q} twice`);
    seen.add(q);
    const ring = { n, q, wide: true, negacyclic };
    return hasRoot(ring) ? ring : refuseRootless(`moduli[${i}]`, ring);
  });
}

export function readRoots(roots: unknown, rings: Parameters[]): bigint[] | undefined {
  if (roots === undefined) return undefined;
  if (!isList(roots)) {
    invalid(`roots must be an array with a root for each prime, got ${describe(roots)}`);
  }
  const length = lengthOf('roots', roots);
  if (length !== rings.length) {
    invalid(`roots must have one root for each of the ${rings.length} moduli, got ${length}`);
  }
  return rings.map((ring, i) => readRoot(`roots[${i}]`, roots[i], ring));
}
