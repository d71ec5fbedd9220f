import {
  NEWHOPE_COINS_BYTES,
  NEWHOPE_MESSAGE_A_BYTES,
  NEWHOPE_MESSAGE_B_BYTES,
  NEWHOPE_NOISE_SEED_BYTES,
  NEWHOPE_PRIVATE_STATE_BYTES,
  RESEARCH_SECRET_BYTES,
} from '../generated/research.facts.js';
import { researchCore } from '../generated/research.js';
import { createKem, schemeOf } from '../kem/kem.js';
import type { KeyState } from '../kem/scheme.js';
import { secretSlot, takeSecret } from '../kem/secret-slot.js';
import { withKemSentinel } from '../kem/sentinel.js';
import type { Encapsulation, Kem } from '../kem/types.js';
import { newPublicState } from './public-states.js';

const core = /* @__PURE__ */ withKemSentinel(researchCore, () => schemeOf(newhope), 0xc8098718);

/** The public state is message A itself: precomputing gains nothing for one exchange. */
function generate(coins?: Uint8Array): KeyState {
  const key = {
    publicState: newPublicState(NEWHOPE_MESSAGE_A_BYTES),
    privateState: new Uint8Array(NEWHOPE_PRIVATE_STATE_BYTES),
  };
  core().newhopeGenerate(key.publicState, key.privateState, coins);
  return key;
}

function encapsulate(messageA: Uint8Array, noiseSeed?: Uint8Array): Encapsulation {
  const ciphertext = new Uint8Array(NEWHOPE_MESSAGE_B_BYTES);
  core().newhopeEncapsulate(ciphertext, secretSlot, messageA, noiseSeed);
  return { ciphertext, sharedSecret: takeSecret() };
}

function decapsulate(key: KeyState, messageB: Uint8Array): Uint8Array<ArrayBuffer> {
  core().newhopeDecapsulate(secretSlot, key.privateState, messageB);
  return takeSecret();
}

/**
 * NewHope as published at USENIX Security 2016, with reconciliation: the one in Bouncy Castle, not
 * the later NIST submission. **Not a standard.**
 *
 * A peer could recover a private key that was used again, so `decapsulate` destroys it, and it has
 * no byte form. An altered message does not throw: the two secrets may differ, or may not.
 */
export const newhope: Kem = /* @__PURE__ */ createKem({
  name: 'NewHope',
  sizes: {
    publicKey: NEWHOPE_MESSAGE_A_BYTES,
    privateKey: 0,
    ciphertext: NEWHOPE_MESSAGE_B_BYTES,
    sharedSecret: RESEARCH_SECRET_BYTES,
  },
  keyRandomness: NEWHOPE_COINS_BYTES,
  encapsulationRandomness: NEWHOPE_NOISE_SEED_BYTES,
  singleUse: true,
  generate,
  importPublic: (bytes) => new Uint8Array(bytes),
  exportPublic: (messageA) => messageA.slice(),
  encapsulate,
  encapsulateToBytes: encapsulate,
  decapsulate,
});
