/** ML-KEM (FIPS 203). */
import { sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import {
  MLKEM_CIPHERTEXT_BYTES,
  MLKEM_ENCODED_VECTOR_BYTES,
  MLKEM_EXPANDED_BYTES,
  MLKEM_MESSAGE_BYTES,
  MLKEM_PRIVATE_STATE_BYTES,
  MLKEM_PUBLIC_KEY_AT,
  MLKEM_PUBLIC_KEY_BYTES,
  MLKEM_PUBLIC_STATE_BYTES,
  MLKEM_SECRET_BYTES,
  MLKEM_SEED_AT,
  MLKEM_SEED_BYTES,
  MLKEM_UNREDUCED_PUBLIC_KEY,
  MLKEM_WRONG_HASH,
  MLKEM_Z_BYTES,
} from '../generated/mlkem.facts.js';
import { mlkemCore } from '../generated/mlkem.js';
import { createKem } from './kem.js';
import type { KeyState, Scheme } from './scheme.js';
import { secretSlot, takeSecret } from './secret-slot.js';
import { withKemSentinel } from './sentinel.js';
import type { Kem } from './types.js';

/** What a status of the core says about a key. */
function faultOf(status: number): string {
  if (status === MLKEM_UNREDUCED_PUBLIC_KEY) {
    return 'public key has a coefficient of 3329 or more (corrupt, or not a public key?)';
  }
  return status === MLKEM_WRONG_HASH
    ? "private key's hash does not match the public key inside it (corrupt?)"
    : "private key's secret part does not belong to the public key inside it (corrupt?)";
}

function createMlKem(k: number, knownAnswer: number): Kem {
  // The sentinel's key passes through the expanded form, so that its import is checked too.
  const reimported = (seed?: Uint8Array) => importExpanded(exportExpanded(generate(seed)), 0);
  const core = withKemSentinel(mlkemCore, () => ({ ...scheme, generate: reimported }), knownAnswer);
  const name = `ML-KEM-${256 * k}`;
  const publicSize = MLKEM_PUBLIC_KEY_BYTES(k);
  const ciphertextSize = MLKEM_CIPHERTEXT_BYTES(k);
  const expandedSize = MLKEM_EXPANDED_BYTES(k);

  const newPublicState = (): Uint8Array => new Uint8Array(MLKEM_PUBLIC_STATE_BYTES(k));
  const newPrivateState = (): Uint8Array => new Uint8Array(MLKEM_PRIVATE_STATE_BYTES(k));

  function check(status: number): void {
    if (status) throw new RingkexError('INVALID_KEY', `this ${name} ${faultOf(status)}`);
  }

  function generate(seed?: Uint8Array): KeyState {
    const key = { publicState: newPublicState(), privateState: newPrivateState() };
    core().mlkemGenerate(k, key.publicState, key.privateState, seed);
    return key;
  }

  function importExpanded(bytes: Uint8Array, thorough: 0 | 1): KeyState {
    const key = { publicState: newPublicState(), privateState: newPrivateState(), seedless: true };
    const dk = new Uint8Array(bytes);
    try {
      const [s, keyAndHash, z] = [
        dk.subarray(0, MLKEM_ENCODED_VECTOR_BYTES(k)),
        dk.subarray(MLKEM_ENCODED_VECTOR_BYTES(k), -MLKEM_Z_BYTES),
        dk.subarray(-MLKEM_Z_BYTES),
      ];
      check(
        core().mlkemImportExpanded(
          k,
          thorough,
          key.publicState,
          key.privateState,
          s,
          keyAndHash,
          z,
        ),
      );
      return key;
    } finally {
      dk.fill(0);
    }
  }

  function exportExpanded({ publicState, privateState }: KeyState): Uint8Array<ArrayBuffer> {
    const expanded = new Uint8Array(expandedSize);
    core().mlkemExportExpanded(k, expanded, publicState, privateState);
    return expanded;
  }

  function refuseHexSeed(bytes: Uint8Array): void {
    if (sizeOf(bytes) !== MLKEM_SEED_BYTES || !core().mlkemSeedIsHex(bytes)) return;
    throw new RingkexError(
      'INVALID_KEY',
      `an ${name} seed must be 64 random bytes, got 64 hex digits, which give a key of only 128 bits (one that is in use still opens from a key file)`,
    );
  }

  const scheme: Scheme = {
    name,
    sizes: {
      publicKey: publicSize,
      privateKey: MLKEM_SEED_BYTES,
      ciphertext: ciphertextSize,
      sharedSecret: MLKEM_SECRET_BYTES,
    },
    keyRandomness: MLKEM_SEED_BYTES,
    encapsulationRandomness: MLKEM_MESSAGE_BYTES,
    expandedSize,
    generate,
    importExpanded,
    exportExpanded,
    importPrivate: (bytes) =>
      sizeOf(bytes) === MLKEM_SEED_BYTES ? generate(bytes) : importExpanded(bytes, 1),
    exportPrivate: (key) =>
      key.seedless
        ? exportExpanded(key)
        : key.privateState.slice(MLKEM_SEED_AT, MLKEM_SEED_AT + MLKEM_SEED_BYTES),
    exportPublic: (publicState) =>
      publicState.slice(MLKEM_PUBLIC_KEY_AT, MLKEM_PUBLIC_KEY_AT + publicSize),
    importPublic(bytes) {
      const publicState = newPublicState();
      check(core().mlkemImportPublic(k, publicState, bytes));
      return publicState;
    },
    encapsulate(publicState, m) {
      const ciphertext = new Uint8Array(ciphertextSize);
      core().mlkemEncapsulate(k, ciphertext, secretSlot, publicState, m);
      return { ciphertext, sharedSecret: takeSecret() };
    },
    encapsulateToBytes(publicKey, m) {
      const ciphertext = new Uint8Array(ciphertextSize);
      check(core().mlkemEncapsulateTo(k, ciphertext, secretSlot, publicKey, m));
      return { ciphertext, sharedSecret: takeSecret() };
    },
    decapsulate({ publicState, privateState }, ciphertext) {
      core().mlkemDecapsulate(k, secretSlot, publicState, privateState, ciphertext);
      return takeSecret();
    },
  };
  return createKem(scheme, refuseHexSeed);
}

/** ML-KEM-512: NIST security category 1. */
export const mlkem512: Kem = /* @__PURE__ */ createMlKem(2, 0x249980ea);

/** ML-KEM-768: NIST security category 3, and the size that FIPS 203 recommends. */
export const mlkem768: Kem = /* @__PURE__ */ createMlKem(3, 0x063ea736);

/** ML-KEM-1024: NIST security category 5. */
export const mlkem1024: Kem = /* @__PURE__ */ createMlKem(4, 0xa8ae3d9d);
