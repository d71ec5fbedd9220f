/** The hybrids of ML-KEM with a NIST curve. */
import { RingkexError } from '../check/errors.js';
import {
  NIST_CIPHERTEXT_BYTES,
  NIST_MLKEM_KEY_AT,
  NIST_NO_SCALAR,
  NIST_POINT_AT,
  NIST_POINT_BYTES,
  NIST_PRIVATE_STATE_BYTES,
  NIST_PUBLIC_KEY_BYTES,
  NIST_PUBLIC_STATE_BYTES,
  NIST_RANDOMNESS_BYTES,
  NIST_SECRET_BYTES,
  NIST_SEED_AT,
  NIST_SEED_BYTES,
  NIST_UNREDUCED_PUBLIC_KEY,
} from '../generated/nist.facts.js';
import { nistCore } from '../generated/nist.js';
import { createKem, schemeOf } from './kem.js';
import type { KeyState } from './scheme.js';
import { secretSlot, takeSecret } from './secret-slot.js';
import { withKemSentinel } from './sentinel.js';
import type { Encapsulation, Kem } from './types.js';

function createHybrid(k: number, curveBits: number, knownAnswer: number): Kem {
  const core = withKemSentinel(nistCore, () => schemeOf(kem), knownAnswer);
  const name = `MLKEM${256 * k}-P${curveBits}`;
  const publicSize = NIST_PUBLIC_KEY_BYTES(k);
  const invalidPoint = `does not end in an uncompressed point of P-${curveBits} (corrupt, forged, or its point first?)`;

  function check(status: number): void {
    if (!status) return;
    if (status === NIST_NO_SCALAR) {
      throw new RingkexError(
        'INVALID_PARAMETER',
        `this ${name} randomness holds no scalar from 1 to the order of P-${curveBits} (not random?)`,
      );
    }
    const fault =
      status === NIST_UNREDUCED_PUBLIC_KEY
        ? 'has a coefficient of 3329 or more (corrupt, or its point first?)'
        : invalidPoint;
    throw new RingkexError('INVALID_KEY', `this ${name} public key ${fault}`);
  }

  function generate(seed?: Uint8Array): KeyState {
    const publicState = new Uint8Array(NIST_PUBLIC_STATE_BYTES(k));
    const privateState = new Uint8Array(NIST_PRIVATE_STATE_BYTES(k));
    check(core().nistGenerate(k, publicState, privateState, seed));
    return { publicState, privateState };
  }

  const encapsulating =
    (operation: 'nistEncapsulate' | 'nistEncapsulateTo') =>
    (key: Uint8Array, randomness?: Uint8Array): Encapsulation => {
      const ciphertext = new Uint8Array(NIST_CIPHERTEXT_BYTES(k));
      check(core()[operation](k, ciphertext, secretSlot, key, randomness));
      return { ciphertext, sharedSecret: takeSecret() };
    };

  const kem: Kem = createKem({
    name,
    sizes: {
      publicKey: publicSize,
      privateKey: NIST_SEED_BYTES,
      ciphertext: NIST_CIPHERTEXT_BYTES(k),
      sharedSecret: NIST_SECRET_BYTES,
    },
    keyRandomness: NIST_SEED_BYTES,
    encapsulationRandomness: NIST_RANDOMNESS_BYTES(k),
    generate,
    importPrivate: generate,
    exportPrivate: ({ privateState }) =>
      privateState.slice(NIST_SEED_AT, NIST_SEED_AT + NIST_SEED_BYTES),
    importPublic(bytes) {
      const publicState = new Uint8Array(NIST_PUBLIC_STATE_BYTES(k));
      check(core().nistImportPublic(k, publicState, bytes));
      return publicState;
    },
    exportPublic(publicState) {
      const bytes = publicState.slice(NIST_MLKEM_KEY_AT, NIST_MLKEM_KEY_AT + publicSize);
      bytes.set(publicState.subarray(NIST_POINT_AT(k)), publicSize - NIST_POINT_BYTES(k));
      return bytes;
    },
    encapsulate: encapsulating('nistEncapsulate'),
    encapsulateToBytes: encapsulating('nistEncapsulateTo'),
    decapsulate({ publicState, privateState }, ciphertext) {
      if (core().nistDecapsulate(k, secretSlot, publicState, privateState, ciphertext)) {
        throw new RingkexError('INVALID_CIPHERTEXT', `this ${name} ciphertext ${invalidPoint}`);
      }
      return takeSecret();
    },
  });
  return kem;
}

/**
 * MLKEM768-P256, for where a NIST curve is required. Its secret is safe as long as either
 * ML-KEM-768 or P-256 is unbroken.
 *
 * Anything but an uncompressed point of the curve is `INVALID_KEY` in a public key, and
 * `INVALID_CIPHERTEXT` in a ciphertext.
 */
export const mlkem768p256: Kem = /* @__PURE__ */ createHybrid(3, 256, 0xf1a0fbd6);

/** MLKEM1024-P384: as `mlkem768p256`, with ML-KEM-1024 and P-384. */
export const mlkem1024p384: Kem = /* @__PURE__ */ createHybrid(4, 384, 0x9606ab05);
