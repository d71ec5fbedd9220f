/** The KEMs of @noble/post-quantum 0.8, with its names, arguments and bytes, on our core. */
import { mlkem512, mlkem768, mlkem1024 } from '../kem/mlkem.js';
import { mlkem768p256, mlkem1024p384 } from '../kem/nist.js';
import { xwing } from '../kem/xwing.js';
import { nobleHybrid } from './hybrid.js';
import { nobleMlKem, parameterSets } from './ml-kem.js';
import type { KEM, KEMParam, MLKEM } from './types.js';

export type { KEM, KEMParam, KEMPrepared, MLKEM } from './types.js';

export const ml_kem512: MLKEM = /* @__PURE__ */ nobleMlKem(mlkem512, 2);
export const ml_kem768: MLKEM = /* @__PURE__ */ nobleMlKem(mlkem768, 3);
export const ml_kem1024: MLKEM = /* @__PURE__ */ nobleMlKem(mlkem1024, 4);
export const PARAMS: Record<string, KEMParam> = /* @__PURE__ */ parameterSets();

/** X-Wing. */
export const ml_kem768_x25519: KEM = /* @__PURE__ */ nobleHybrid(xwing);
export const ml_kem768_p256: KEM = /* @__PURE__ */ nobleHybrid(mlkem768p256);
export const ml_kem1024_p384: KEM = /* @__PURE__ */ nobleHybrid(mlkem1024p384);

// The names in noble 0.5.
export {
  ml_kem768_x25519 as XWing,
  ml_kem768_x25519 as MLKEM768X25519,
  ml_kem768_p256 as MLKEM768P256,
  ml_kem1024_p384 as MLKEM1024P384,
};
