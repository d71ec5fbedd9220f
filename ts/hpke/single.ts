/** One message under a fresh shared secret. */
import type { OwnBytes } from '../concat.js';
import { secretSlot } from '../kem/secret-slot.js';
import { expectCipher } from './aead.js';
import { core, fits } from './core.js';
import { hostCipherFor } from './host.js';
import { keysIn, schedule } from './kdf.js';
import { type Message, resultOf } from './message.js';
import type { Setup } from './setup.js';

/**
 * The key schedule and the cipher in one call to the core. With two calls, a short message takes up
 * to a fifth longer.
 */
function inOneCall(setup: Setup, message: Message, sharedSecret: OwnBytes): OwnBytes {
  const { kem, kdf, aead, psk, pskId, info } = setup;
  const { opening, source, aad } = message;
  return resultOf(message, (target, size) => {
    try {
      const operations = core();
      secretSlot.set(sharedSecret);
      return operations.hpkeMessage(
        kem,
        kdf,
        aead.id,
        +opening,
        size,
        target,
        source,
        aad,
        secretSlot,
        psk,
        pskId,
        info,
      );
    } finally {
      secretSlot.fill(0);
    }
  });
}

/** Seals or opens, and wipes `sharedSecret`. The result is a promise only if `mayWait`. */
export function runSingle(
  setup: Setup,
  message: Message,
  sharedSecret: OwnBytes,
  mayWait: boolean,
): OwnBytes | Promise<OwnBytes> {
  const { aead, psk, pskId, info } = setup;
  let secrets: OwnBytes | undefined;
  try {
    const cipher = expectCipher(aead);
    const short =
      fits(message.source) && fits(message.aad) && fits(psk) && fits(pskId) && fits(info);
    if (aead.builtIn && short && !(mayWait && hostCipherFor(aead.id, message))) {
      return inOneCall(setup, message, sharedSecret);
    }
    secrets = schedule(setup, sharedSecret);
    return cipher(message, keysIn(secrets, setup), mayWait);
  } finally {
    sharedSecret.fill(0);
    secrets?.fill(0);
  }
}
