// First, so that its module's bytes open a bundle. Amid the code they cost gzip half a kilobyte more.
export { xwing } from './xwing.js';

export { type Backend, backend, init } from '../backend/select.js';
export type { Bytes } from '../check/bytes.js';
export { type ErrorCode, RingkexError } from '../check/errors.js';
export { mlkem512, mlkem768, mlkem1024 } from './mlkem.js';
export { mlkem768p256, mlkem1024p384 } from './nist.js';
export type { Encapsulation, Kem, KemSizes, KeyPair, PrivateKey, PublicKey } from './types.js';
