/**
 * The keys of a request and of its response. They are written to arrays that are kept for the
 * purpose, for the reason in kem/secret-slot.ts.
 */
import { type OwnBytes, wipeAfter } from '../concat.js';
import { HPKE_AFTER_LABEL_BYTES } from '../generated/hpke.facts.js';
import { secretSlot } from '../kem/secret-slot.js';
import { core, expectDone } from './core.js';
import type { Suite } from './setup.js';

/** One for each length of key. Zero between calls. */
const slots: OwnBytes[] = [];

/** Runs an operation that reads `secret` from `secretSlot`. The caller must wipe the result before it waits. */
function derive(
  { aead }: Suite,
  secret: OwnBytes,
  run: (operations: ReturnType<typeof core>, slot: OwnBytes) => number,
): OwnBytes {
  const slot = (slots[aead.keySize] ??= new Uint8Array(2 * aead.keySize + aead.nonceSize));
  const operations = core();
  try {
    secretSlot.set(secret);
    expectDone(run(operations, slot));
    return slot;
  } finally {
    secretSlot.fill(0);
  }
}

/** The request's key and nonce, and then the secret for its response. Wipes `sharedSecret`. */
export function requestKeys(suite: Suite, info: OwnBytes, sharedSecret: OwnBytes): OwnBytes {
  const { kem, kdf, aead } = suite;
  const labelSize = info.length - HPKE_AFTER_LABEL_BYTES;
  return wipeAfter(sharedSecret, (secret) =>
    derive(suite, secret, (operations, slot) =>
      operations.hpkeRequestKeys(kem, kdf, aead.id, labelSize, slot, secretSlot, info),
    ),
  );
}

/** The response's key and nonce, and then `responseNonce`, which is drawn afresh if undefined. */
export const responseKeys = (
  suite: Suite,
  secret: OwnBytes,
  enc: OwnBytes,
  responseNonce: Uint8Array | undefined,
): OwnBytes =>
  derive(suite, secret, (operations, slot) =>
    operations.hpkeResponseKeys(
      suite.kdf,
      suite.aead.id,
      enc.length,
      slot,
      secretSlot,
      enc,
      responseNonce,
    ),
  );

/** The third part of either result. It has max(Nk, Nn) bytes, which is Nk for every built-in cipher. */
export const copyOfLast = (secrets: OwnBytes, { aead }: Suite): OwnBytes =>
  secrets.slice(-aead.keySize);
