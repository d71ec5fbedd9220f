/** A sealed request and its encrypted reply, shared by the page and the server. */
import { openRequest, sealRequest } from 'ringkex/hpke';
import { utf8 } from './bytes.mjs';
import { respond } from './text.mjs';

// The label ties the keys to this protocol. Give yours one of its own.
const OPTIONS = { label: 'ringkex demo' };

/**
 * The client's half: the request to send, and the means to open one reply to it.
 * @param {import('ringkex').PublicKey} serverKey
 * @param {string} text
 */
export const sealMessage = (serverKey, text) => sealRequest(serverKey, utf8(text), OPTIONS);

/**
 * The server's half. It answers a replayed request like any other: a service whose requests have
 * effects must put an identifier or a time inside them, and check it.
 * @param {import('ringkex').PrivateKey} privateKey
 * @param {Uint8Array} sealed
 */
export async function answerRequest(privateKey, sealed) {
  const { plaintext, sealResponse } = await openRequest(privateKey, sealed, OPTIONS);
  return sealResponse(respond(plaintext));
}
