export { type Backend, backend, init } from './backend/select.js';
export { type ErrorCode, RingkexError } from './errors.js';
export { convolve } from './poly/convolve.js';
export { findNttPrimes } from './poly/find-primes.js';
export { createRing } from './poly/ring.js';
export { createRnsRing } from './poly/rns.js';
export type {
  Method,
  Modulo,
  Plan,
  Polynomial,
  Prepared,
  Ring,
  RingOptions,
  RnsRing,
  RnsRingOptions,
} from './poly/types.js';
