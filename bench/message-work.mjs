/**
 * Checks and times implementations of HPKE with HKDF-SHA256, and with the case's `aead` or else
 * AES-256-GCM. Each of these may return a promise:
 *
 *   generate()                -> { publicKey: bytes, privateKey: its fastest form }
 *   importPublicKey(bytes)    -> its fastest form
 *   seal(importedKey, bytes)  -> a sealed message, in its own form
 *   open(privateKey, sealed)  -> bytes
 *
 * `toBytes(sealed)` and `fromBytes(bytes)` convert that form, and are not timed. An implementation
 * has `isSync` if `seal` returns no promise, and `timer(work)` if it keeps its own clock.
 */
import { timerOf } from './measure.mjs';

export const plaintextOf = (size) => new Uint8Array(size).map((_, i) => i);

async function expectAgreement(sender, recipient, plaintext) {
  const { publicKey, privateKey } = await recipient.api.generate();
  const sealed = await sender.api.seal(await sender.api.importPublicKey(publicKey), plaintext);
  const open = async () =>
    recipient.api.open(privateKey, recipient.api.fromBytes(sender.api.toBytes(sealed)));
  const opened = await open().catch(() => []);
  if (opened.length !== plaintext.length || opened.some((byte, i) => byte !== plaintext[i])) {
    throw new Error(`${recipient.name} does not open the message that ${sender.name} sealed`);
  }
}

export function messageWork({ message }) {
  const { size, opens } = message;
  const plaintext = plaintextOf(size);
  return {
    open: (entrant) => entrant.hpke?.(message),

    /** Checks that each contender and the first one can open each other's messages. */
    async check(contenders) {
      for (const contender of contenders) {
        await expectAgreement(contender, contenders[0], plaintext);
        await expectAgreement(contenders[0], contender, plaintext);
      }
    },

    async timer(api) {
      const { publicKey, privateKey } = await api.generate();
      const imported = await api.importPublicKey(publicKey);
      const seal = () => api.seal(imported, plaintext);
      const both = async () => api.open(privateKey, await seal());
      const own = api.timer?.(opens ? 'seal-and-open' : 'seal');
      return own ?? (opens ? timerOf(both, true) : timerOf(seal, !api.isSync));
    },
  };
}
