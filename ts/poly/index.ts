export { init } from '../backend/init.js';
export { type Backend, backend } from '../backend/select.js';
export { type ErrorCode, RingkexError } from '../check/errors.js';
export { convolve } from './convolve.js';
export { findNttPrimes } from './find-primes.js';
export { createRing } from './ring.js';
export { createRnsRing } from './rns.js';
export type {
  DecomposeOptions,
  Distribution,
  Method,
  Modulo,
  Order,
  Plan,
  Polynomial,
  Prepared,
  Ring,
  RingOptions,
  RnsRing,
  RnsRingOptions,
  SampleOptions,
} from './types.js';
