/** X-Wing, also called MLKEM768-X25519. */
// First, for the reason in index.ts.
import { xwingCore } from '../generated/xwing.js';
import { type Fold, counting, withSentinel } from '../backend/sentinel.js';
import { RingkexError } from '../check/errors.js';
import {
  XWING_CIPHERTEXT_BYTES,
  XWING_PK_M_AT,
  XWING_PK_X_AT,
  XWING_POINT_BYTES,
  XWING_PRIVATE_STATE_BYTES,
  XWING_PUBLIC_KEY_BYTES,
  XWING_PUBLIC_STATE_BYTES,
  XWING_RANDOMNESS_BYTES,
  XWING_SECRET_BYTES,
  XWING_SEED_AT,
  XWING_SEED_BYTES,
  XWING_TABLE_BYTES,
  XWING_UNREDUCED_PUBLIC_KEY,
} from '../generated/xwing.facts.js';
import { createKem, schemeOf } from './kem.js';
import type { KeyState } from './scheme.js';
import { secretSlot, takeSecret } from './secret-slot.js';
import { withKemSentinel } from './sentinel.js';
import type { Encapsulation, Kem } from './types.js';

const LOW_ORDER = 'ends in an X25519 point of low order (zero-filled, corrupt or forged?)';

/**
 * A key gets a table of its point's multiples at this encapsulation. By then, the time that a table
 * would have saved equals the time to build it.
 */
const TABLE_AT = 8;
const NO_TABLE = /* @__PURE__ */ new Uint8Array();

/** For each public state, the number of encapsulations to it so far, and then its table. */
const reuse = /* @__PURE__ */ new WeakMap<Uint8Array, number | Uint8Array>();

const core = /* @__PURE__ */ withKemSentinel(xwingCore, () => schemeOf(xwing), 0x6fbf6d5f);

/** Tables have a sentinel of their own, whose checks are frequent when they first come into use. */
const tableCore = /* @__PURE__ */ withSentinel(
  xwingCore,
  () => xwing.name,
  exerciseTable,
  0x6e5ed96b,
);

function exerciseTable(fold: Fold): void {
  const { publicState } = generate(counting(XWING_SEED_BYTES));
  const table = tabulate(publicState);
  const sent = encapsulate(publicState, table, counting(XWING_RANDOMNESS_BYTES));
  for (const bytes of [table, sent.ciphertext, sent.sharedSecret]) fold(bytes);
}

function checkKey(status: number): void {
  if (!status) return;
  const fault =
    status === XWING_UNREDUCED_PUBLIC_KEY
      ? 'has a coefficient of 3329 or more (corrupt, or its X25519 part first?)'
      : LOW_ORDER;
  throw new RingkexError('INVALID_KEY', `this X-Wing public key ${fault}`);
}

function generate(seed?: Uint8Array): KeyState {
  const publicState = new Uint8Array(XWING_PUBLIC_STATE_BYTES);
  const privateState = new Uint8Array(XWING_PRIVATE_STATE_BYTES);
  core().xwingGenerate(publicState, privateState, seed);
  return { publicState, privateState };
}

function tabulate(publicState: Uint8Array): Uint8Array {
  const table = new Uint8Array(XWING_TABLE_BYTES);
  return tableCore().xwingTabulate(table, publicState) ? NO_TABLE : table;
}

/** Counts one more use of a key, and gives its table if it has one by now. */
function tableOf(publicState: Uint8Array): Uint8Array {
  const known = reuse.get(publicState) ?? 0;
  if (typeof known !== 'number') return known;
  reuse.set(publicState, known + 1 < TABLE_AT ? known + 1 : tabulate(publicState));
  return NO_TABLE;
}

function encapsulate(state: Uint8Array, table: Uint8Array, coins?: Uint8Array): Encapsulation {
  const ciphertext = new Uint8Array(XWING_CIPHERTEXT_BYTES);
  const hasTable = +(table !== NO_TABLE);
  const operations = hasTable ? tableCore() : core();
  checkKey(operations.xwingEncapsulate(hasTable, ciphertext, secretSlot, state, table, coins));
  return { ciphertext, sharedSecret: takeSecret() };
}

/**
 * X-Wing (MLKEM768-X25519), the recommended default. Its secret is safe as long as either
 * ML-KEM-768 or X25519 is unbroken.
 *
 * Reuse a public key's object: after eight encapsulations it holds a table that makes the rest
 * quicker.
 *
 * An X25519 point of low order is `INVALID_KEY` in a public key, and `INVALID_CIPHERTEXT` in a
 * ciphertext. No honest peer sends one.
 */
export const xwing: Kem = /* @__PURE__ */ createKem({
  name: 'X-Wing',
  sizes: {
    publicKey: XWING_PUBLIC_KEY_BYTES,
    privateKey: XWING_SEED_BYTES,
    ciphertext: XWING_CIPHERTEXT_BYTES,
    sharedSecret: XWING_SECRET_BYTES,
  },
  keyRandomness: XWING_SEED_BYTES,
  encapsulationRandomness: XWING_RANDOMNESS_BYTES,
  generate,
  importPrivate: generate,
  exportPrivate: ({ privateState }) =>
    privateState.slice(XWING_SEED_AT, XWING_SEED_AT + XWING_SEED_BYTES),
  importPublic(bytes) {
    const publicState = new Uint8Array(XWING_PUBLIC_STATE_BYTES);
    checkKey(core().xwingImportPublic(publicState, bytes));
    return publicState;
  },
  exportPublic(publicState) {
    const bytes = publicState.slice(XWING_PK_M_AT, XWING_PK_M_AT + XWING_PUBLIC_KEY_BYTES);
    const point = publicState.subarray(XWING_PK_X_AT, XWING_PK_X_AT + XWING_POINT_BYTES);
    bytes.set(point, XWING_PUBLIC_KEY_BYTES - XWING_POINT_BYTES);
    return bytes;
  },
  encapsulate: (state, coins) => encapsulate(state, tableOf(state), coins),
  encapsulateToBytes(bytes, coins) {
    const ciphertext = new Uint8Array(XWING_CIPHERTEXT_BYTES);
    checkKey(core().xwingEncapsulateTo(ciphertext, secretSlot, bytes, coins));
    return { ciphertext, sharedSecret: takeSecret() };
  },
  decapsulate({ publicState, privateState }, ciphertext) {
    if (core().xwingDecapsulate(secretSlot, publicState, privateState, ciphertext)) {
      throw new RingkexError('INVALID_CIPHERTEXT', `this X-Wing ciphertext ${LOW_ORDER}`);
    }
    return takeSecret();
  },
});
