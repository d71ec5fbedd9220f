import { RingkexError } from '../check/errors.js';
import {
  NTTRU_CIPHERTEXT_BYTES,
  NTTRU_PRIVATE_STATE_BYTES,
  NTTRU_PUBLIC_KEY_BYTES,
  NTTRU_SEED_AT,
  NTTRU_SEED_BYTES,
  RESEARCH_SECRET_BYTES,
} from '../generated/research.facts.js';
import { researchCore } from '../generated/research.js';
import { createKem, schemeOf } from '../kem/kem.js';
import type { KeyState } from '../kem/scheme.js';
import { secretSlot, takeSecret } from '../kem/secret-slot.js';
import { withKemSentinel } from '../kem/sentinel.js';
import type { Encapsulation, Kem } from '../kem/types.js';
import { newPublicState } from './public-states.js';

const core = /* @__PURE__ */ withKemSentinel(researchCore, () => schemeOf(nttru), 0x68099616);

/** The public state is the public key itself. */
function generate(seed?: Uint8Array): KeyState {
  const key = {
    publicState: newPublicState(NTTRU_PUBLIC_KEY_BYTES),
    privateState: new Uint8Array(NTTRU_PRIVATE_STATE_BYTES),
  };
  // About one seed in 2^31 has no key pair. Without a given seed, each call draws a new one.
  while (core().nttruGenerate(key.publicState, key.privateState, seed)) {
    if (seed) {
      throw new RingkexError(
        'INVALID_KEY',
        'this NTTRU seed has no key pair, since its f is not invertible (corrupt, or not from generateKeyPair?)',
      );
    }
  }
  return key;
}

function encapsulate(publicKey: Uint8Array, seed?: Uint8Array): Encapsulation {
  const ciphertext = new Uint8Array(NTTRU_CIPHERTEXT_BYTES);
  core().nttruEncapsulate(ciphertext, secretSlot, publicKey, seed);
  return { ciphertext, sharedSecret: takeSecret() };
}

function decapsulate(key: KeyState, ciphertext: Uint8Array): Uint8Array<ArrayBuffer> {
  if (core().nttruDecapsulate(secretSlot, key.publicState, key.privateState, ciphertext)) {
    throw new RingkexError(
      'INVALID_CIPHERTEXT',
      'NTTRU rejected this ciphertext (altered, made for another key, or a public key?)',
    );
  }
  return takeSecret();
}

/**
 * NTTRU (Lyubashevsky and Seiler, TCHES 2019), byte for byte as in its authors' software.
 * **Not a standard.**
 *
 * Unlike ML-KEM's, its `decapsulate` throws `INVALID_CIPHERTEXT` for a ciphertext that was altered
 * or made for another key. The private key is its 32-byte seed.
 */
export const nttru: Kem = /* @__PURE__ */ createKem({
  name: 'NTTRU',
  sizes: {
    publicKey: NTTRU_PUBLIC_KEY_BYTES,
    privateKey: NTTRU_SEED_BYTES,
    ciphertext: NTTRU_CIPHERTEXT_BYTES,
    sharedSecret: RESEARCH_SECRET_BYTES,
  },
  keyRandomness: NTTRU_SEED_BYTES,
  encapsulationRandomness: NTTRU_SEED_BYTES,
  rejectsExplicitly: true,
  generate,
  importPrivate: generate,
  exportPrivate: (key) => key.privateState.slice(NTTRU_SEED_AT, NTTRU_SEED_AT + NTTRU_SEED_BYTES),
  importPublic: (bytes) => new Uint8Array(bytes),
  exportPublic: (publicKey) => publicKey.slice(),
  encapsulate,
  encapsulateToBytes: encapsulate,
  decapsulate,
});
