/**
 * Checks and times implementations of RFC 9458's request and response, with our default label,
 * HKDF-SHA256 and AES-256-GCM. Each of these may return a promise:
 *
 *   generate()                       -> { publicKey: bytes, privateKey: its fastest form }
 *   importPublicKey(bytes)           -> its fastest form
 *   sealRequest(importedKey, bytes)  -> { sealed: bytes, openResponse(bytes) }
 *   openRequest(privateKey, sealed)  -> { plaintext: bytes, sealResponse(bytes) }
 */
import { timerOf } from './measure.mjs';
import { plaintextOf } from './message-work.mjs';

/** Resolves to a round trip, in which the server sends back what it opened. */
async function roundTripOf(client, server, plaintext) {
  const { publicKey, privateKey } = await server.generate();
  const imported = await client.importPublicKey(publicKey);
  return async () => {
    const sent = await client.sealRequest(imported, plaintext);
    const received = await server.openRequest(privateKey, sent.sealed);
    return sent.openResponse(await received.sealResponse(received.plaintext));
  };
}

async function expectAgreement(client, server, plaintext) {
  const roundTrip = await roundTripOf(client.api, server.api, plaintext);
  if ((await roundTrip().catch(() => [])).join() !== plaintext.join()) {
    throw new Error(`${server.name} does not answer the request that ${client.name} sealed`);
  }
}

export function requestWork({ message: { scheme, size } }) {
  const plaintext = plaintextOf(size);
  return {
    open: (entrant) => entrant.request?.(scheme),

    /** Checks each contender against the first one, in both roles. */
    async check(contenders) {
      for (const contender of contenders) {
        await expectAgreement(contender, contenders[0], plaintext);
        await expectAgreement(contenders[0], contender, plaintext);
      }
    },

    timer: async (api) => api.timer?.() ?? timerOf(await roundTripOf(api, api, plaintext), true),
  };
}
