export { type Backend, backend, init } from './backend/select.js';
export type { Bytes } from './bytes.js';
export { type ErrorCode, RingkexError } from './errors.js';
export type { Encapsulation, Kem, KemSizes, KeyPair, PrivateKey, PublicKey } from './kem/types.js';
