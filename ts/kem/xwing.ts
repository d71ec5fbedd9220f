/** X-Wing, also called MLKEM768-X25519. */
import { RingkexError } from '../check/errors.js';
import { xwingCore } from '../generated/xwing.js';
import { createKem, schemeOf } from './kem.js';
import type { KeyState } from './scheme.js';
import { secretSlot, takeSecret } from './secret-slot.js';
import { watched } from './sentinel.js';
import type { Encapsulation, Kem } from './types.js';

const SEED = 32;
const POINT = 32;
const PUBLIC_KEY = 1216;
const CIPHERTEXT = 1120;

// The layouts are in core-c/hybrid/xwing.c. A public state starts with the ML-KEM public key and ends
// with the X25519 one. A private state starts with the seed.
const PUBLIC_STATE = 7392;
const PRIVATE_STATE = 1664;

const UNREDUCED_PUBLIC_KEY = 1;
const LOW_ORDER = 'ends in an X25519 point of low order (zero-filled, corrupt or forged?)';

const core = /* @__PURE__ */ watched(xwingCore, () => schemeOf(xwing), 0x6fbf6d5f);

function checkKey(status: number): void {
  if (!status) return;
  const fault =
    status === UNREDUCED_PUBLIC_KEY
      ? 'has a coefficient of 3329 or more (corrupt, or its X25519 part first?)'
      : LOW_ORDER;
  throw new RingkexError('INVALID_KEY', `this X-Wing public key ${fault}`);
}

function generate(seed?: Uint8Array): KeyState {
  const publicState = new Uint8Array(PUBLIC_STATE);
  const privateState = new Uint8Array(PRIVATE_STATE);
  core().xwingGenerate(publicState, privateState, seed);
  return { publicState, privateState };
}

function encapsulate(
  operation: 'xwingEncapsulate' | 'xwingEncapsulateTo',
  key: Uint8Array,
  randomness?: Uint8Array,
): Encapsulation {
  const ciphertext = new Uint8Array(CIPHERTEXT);
  checkKey(core()[operation](ciphertext, secretSlot, key, randomness));
  return { ciphertext, sharedSecret: takeSecret() };
}

/**
 * X-Wing (MLKEM768-X25519), the recommended default. Its secret is safe as long as either
 * ML-KEM-768 or X25519 is unbroken.
 *
 * An X25519 point of low order is `INVALID_KEY` in a public key, and `INVALID_CIPHERTEXT` in a
 * ciphertext. No honest peer sends one.
 */
export const xwing: Kem = /* @__PURE__ */ createKem({
  name: 'X-Wing',
  sizes: { publicKey: PUBLIC_KEY, privateKey: SEED, ciphertext: CIPHERTEXT, sharedSecret: 32 },
  keyRandomness: SEED,
  encapsulationRandomness: 64,
  generate,
  importPrivate: generate,
  exportPrivate: ({ privateState }) => privateState.slice(0, SEED),
  importPublic(bytes) {
    const publicState = new Uint8Array(PUBLIC_STATE);
    checkKey(core().xwingImportPublic(publicState, bytes));
    return publicState;
  },
  exportPublic(publicState) {
    const bytes = publicState.slice(0, PUBLIC_KEY);
    bytes.set(publicState.subarray(-POINT), PUBLIC_KEY - POINT);
    return bytes;
  },
  encapsulate: (publicState, randomness) =>
    encapsulate('xwingEncapsulate', publicState, randomness),
  encapsulateToBytes: (bytes, randomness) => encapsulate('xwingEncapsulateTo', bytes, randomness),
  decapsulate({ publicState, privateState }, ciphertext) {
    if (core().xwingDecapsulate(secretSlot, publicState, privateState, ciphertext)) {
      throw new RingkexError('INVALID_CIPHERTEXT', `this X-Wing ciphertext ${LOW_ORDER}`);
    }
    return takeSecret();
  },
});
