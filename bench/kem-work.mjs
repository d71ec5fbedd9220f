/**
 * Checks and times implementations of a KEM. An implementation has:
 *
 *   generate()                    -> { publicKey: bytes, privateKey: its fastest form }
 *   encapsulate(bytes)            -> { ciphertext, sharedSecret }
 *   importPublicKey(bytes)        -> its fastest form
 *   encapsulateTo(importedKey)    -> { ciphertext, sharedSecret }
 *   decapsulate(privateKey, ciphertext) -> bytes
 *
 * with `isAsync` if these return promises, and `timer(work)` if it keeps its own clock. It may
 * reuse its output buffers, and need hold only its latest key pair and imported key.
 */
import { timerOf } from './measure.mjs';

const copy = (bytes) => Uint8Array.from(bytes);

async function expectAgreement(sender, recipient) {
  for (const send of [
    (publicKey) => sender.api.encapsulate(publicKey),
    async (publicKey) => sender.api.encapsulateTo(await sender.api.importPublicKey(publicKey)),
  ]) {
    // A NewHope key works once.
    const pair = await recipient.api.generate();
    const { ciphertext, sharedSecret } = await send(copy(pair.publicKey));
    const sent = copy(sharedSecret);
    const received = copy(await recipient.api.decapsulate(pair.privateKey, copy(ciphertext)));
    if (sent.length !== 32 || sent.join() !== received.join()) {
      throw new Error(`${recipient.name} does not recover the secret that ${sender.name} sent`);
    }
  }
}

/** One exchange, in the order that every contender follows. */
export function exchangeOf(api) {
  if (api.isAsync) {
    return async () => {
      const { publicKey, privateKey } = await api.generate();
      return api.decapsulate(privateKey, (await api.encapsulate(publicKey)).ciphertext);
    };
  }
  return () => {
    const { publicKey, privateKey } = api.generate();
    return api.decapsulate(privateKey, api.encapsulate(publicKey).ciphertext);
  };
}

export function kemWork({ work, scheme }) {
  return {
    open: (entrant) => entrant.kem?.(scheme, work),

    /** Checks that each contender agrees with the first one, in both roles. */
    async check(contenders) {
      for (const contender of contenders) {
        await expectAgreement(contender, contenders[0]);
        await expectAgreement(contenders[0], contender);
      }
    },

    async timer(api) {
      const { publicKey, privateKey } = await api.generate();
      const imported = await api.importPublicKey(publicKey);
      const ciphertext = copy((await api.encapsulateTo(imported)).ciphertext);
      const steps = {
        exchange: exchangeOf(api),
        encapsulate: () => api.encapsulateTo(imported),
        decapsulate: () => api.decapsulate(privateKey, ciphertext),
      };
      return api.timer?.(work) ?? timerOf(steps[work], api.isAsync);
    },
  };
}
