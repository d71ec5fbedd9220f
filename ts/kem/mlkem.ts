/** ML-KEM (FIPS 203). */
import { sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { mlkemCore } from '../generated/mlkem.js';
import { createKem, schemeOf } from './kem.js';
import type { KeyState } from './scheme.js';
import { secretSlot, takeSecret } from './secret-slot.js';
import { watched } from './sentinel.js';
import type { Kem } from './types.js';

const SEED = 64;

/** By the core's status, from 1. */
const KEY_FAULTS = [
  'public key has a coefficient of 3329 or more (corrupt, or not a public key?)',
  "private key's hash does not match the public key inside it (corrupt?)",
  "private key's secret part does not belong to the public key inside it (corrupt?)",
];

function createMlKem(k: number, knownAnswer: number): Kem {
  const core = watched(mlkemCore, () => schemeOf(kem), knownAnswer);
  const name = `ML-KEM-${256 * k}`;
  const publicSize = 384 * k + 32;
  const ciphertextSize = k === 4 ? 1568 : 320 * k + 128;
  const expandedSize = 768 * k + 96;

  // The layouts are in core-c/mlkem/mlkem.h. The states start with the public key and the seed.
  const newPublicState = (): Uint8Array => new Uint8Array(publicSize + 32 + 512 * k * (k + 1));
  const newPrivateState = (): Uint8Array => new Uint8Array(SEED + 512 * k);

  function check(status: number): void {
    if (status) throw new RingkexError('INVALID_KEY', `this ${name} ${KEY_FAULTS[status - 1]}`);
  }

  function generate(seed?: Uint8Array): KeyState {
    const key = { publicState: newPublicState(), privateState: newPrivateState() };
    core().mlkemGenerate(k, key.publicState, key.privateState, seed);
    return key;
  }

  function importExpanded(bytes: Uint8Array): KeyState {
    const key = { publicState: newPublicState(), privateState: newPrivateState(), seedless: true };
    const dk = new Uint8Array(bytes);
    try {
      const [s, keyAndHash, z] = [
        dk.subarray(0, 384 * k),
        dk.subarray(384 * k, -32),
        dk.subarray(-32),
      ];
      check(core().mlkemImportExpanded(k, key.publicState, key.privateState, s, keyAndHash, z));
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

  const kem: Kem = createKem({
    name,
    sizes: {
      publicKey: publicSize,
      privateKey: SEED,
      ciphertext: ciphertextSize,
      sharedSecret: 32,
    },
    keyRandomness: SEED,
    encapsulationRandomness: 32,
    expandedSize,
    generate,
    exportExpanded,
    importPrivate: (bytes) => (sizeOf(bytes) === SEED ? generate(bytes) : importExpanded(bytes)),
    exportPrivate: (key) => (key.seedless ? exportExpanded(key) : key.privateState.slice(0, SEED)),
    exportPublic: (publicState) => publicState.slice(0, publicSize),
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
  });
  return kem;
}

/** ML-KEM-512: NIST security category 1. */
export const mlkem512: Kem = /* @__PURE__ */ createMlKem(2, 0x249980ea);

/** ML-KEM-768: NIST security category 3, and the size that FIPS 203 recommends. */
export const mlkem768: Kem = /* @__PURE__ */ createMlKem(3, 0x063ea736);

/** ML-KEM-1024: NIST security category 5. */
export const mlkem1024: Kem = /* @__PURE__ */ createMlKem(4, 0xa8ae3d9d);
