import { primesWithRoot } from './numbers.js';
import { MAX_N, invalid, readInteger, readOptions } from './options.js';

const MAX_COUNT = 1024;

/**
 * The largest `count` primes of exactly `bits` bits that are 1 modulo 2n, largest first. They suit
 * `ntt` and `createRnsRing`, for both x^n+1 and x^n-1.
 *
 * @throws {RingkexError} `INVALID_PARAMETER` if there are not that many, `LIMIT_EXCEEDED` past 64
 *   bits, n = 2^20 or 1024 primes.
 */
export function findNttPrimes(options: { bits: number; n: number; count?: number }): bigint[] {
  const given = readOptions('findNttPrimes', options, ['bits', 'n', 'count']);
  const bits = readInteger('bits', given.bits, 2, 64);
  const order = 2 * readInteger('n', given.n, 1, MAX_N);
  const count = readInteger('count', given.count ?? 1, 1, MAX_COUNT);
  const limit = 1n << BigInt(bits);
  const primes = [];
  for (const q of primesWithRoot(order, limit - 1n, -1n, limit / 2n, limit)) {
    if (primes.push(q) === count) return primes;
  }
  invalid(
    `wanted ${count} primes of ${bits} bits that are 1 modulo ${order}, found ${primes.length} (allow more bits)`,
  );
}
