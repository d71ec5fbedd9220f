export { type Backend, backend, init } from './backend/select.js';
export type { Bytes } from './bytes.js';
export { type ErrorCode, RingkexError } from './errors.js';
export { mlkem512, mlkem768, mlkem1024 } from './kem/mlkem.js';
export type { Encapsulation, Kem, KemSizes, KeyPair, PrivateKey, PublicKey } from './kem/types.js';
export { xwing } from './kem/xwing.js';
