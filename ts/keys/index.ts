/** Key files: PEM, DER and JWK, for ML-KEM and its hybrids. */
export { exportEncryptedPrivateKey, importEncryptedPrivateKey } from './encrypted.js';
export { type ExportOptions, exportPrivateKey, exportPublicKey } from './export.js';
export { fingerprint } from './fingerprint.js';
export { type ImportOptions, type KeyData, importPrivateKey, importPublicKey } from './import.js';
export type { Jwk } from './jwk.js';
