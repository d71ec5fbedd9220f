export { init } from '../backend/init.js';
export { type Backend, backend } from '../backend/select.js';
export type { Bytes } from '../check/bytes.js';
export { type ErrorCode, RingkexError } from '../check/errors.js';
export { mlkem512, mlkem768, mlkem1024 } from './mlkem.js';
export { mlkem768p256, mlkem1024p384 } from './nist.js';
export type { Encapsulation, Kem, KemSizes, KeyPair, PrivateKey, PublicKey } from './types.js';
export { xwing } from './xwing.js';
