/**
 * A sealed request and its encrypted reply, shared by the page and the server.
 *
 *   request = enc || HPKE ciphertext
 *   reply   = server nonce || AES-256-GCM ciphertext
 */
import { createRecipient, createSender } from 'ringkex/hpke';
import { concat, utf8 } from './bytes.mjs';
import { respond } from './text.mjs';

/** @typedef {import('./bytes.mjs').OwnBytes} OwnBytes */

// Labels tie the keys to this protocol. Give yours labels of its own.
const REQUEST_LABEL = utf8('ringkex demo request');
const REPLY_LABEL = utf8('ringkex demo reply');

/** max(Nk, Nn) for AES-256-GCM: the length of the exported secret and of the server's nonce. */
export const NONCE_BYTES = 32;

/**
 * The reply's key and IV, as in RFC 9458 section 4.4. Anyone can replay a request, which gives the
 * same export again; without the server's fresh nonce, two replies would share a key and an IV.
 * @param {{ export(context: OwnBytes, length: number): Promise<OwnBytes> }} context
 * @param {Uint8Array} enc
 * @param {Uint8Array} nonce
 */
async function replyCipher(context, enc, nonce) {
  const exported = await context.export(REPLY_LABEL, NONCE_BYTES);
  const { subtle } = crypto;
  const secret = await subtle.importKey('raw', exported, 'HKDF', false, [
    'deriveKey',
    'deriveBits',
  ]);
  exported.fill(0);
  const hkdf = { name: 'HKDF', hash: 'SHA-256', salt: concat(enc, nonce) };
  const aes = { name: 'AES-GCM', length: 256 };
  const [key, iv] = await Promise.all([
    subtle.deriveKey({ ...hkdf, info: utf8('key') }, secret, aes, false, ['encrypt', 'decrypt']),
    subtle.deriveBits({ ...hkdf, info: utf8('nonce') }, secret, 96),
  ]);
  return { key, algorithm: { name: 'AES-GCM', iv } };
}

/**
 * The client's half: the request to send, and the means to read replies to it.
 * @param {import('ringkex').PublicKey} serverKey
 * @param {string} text
 */
export async function sealRequest(serverKey, text) {
  const sender = await createSender(serverKey, { info: REQUEST_LABEL });
  return {
    request: concat(sender.enc, await sender.seal(utf8(text))),
    /** @param {OwnBytes} reply */
    async openReply(reply) {
      const nonce = reply.subarray(0, NONCE_BYTES);
      const { key, algorithm } = await replyCipher(sender, sender.enc, nonce);
      const plaintext = await crypto.subtle.decrypt(algorithm, key, reply.subarray(NONCE_BYTES));
      return new TextDecoder().decode(plaintext);
    },
  };
}

/**
 * The server's half. It answers a replayed request like any other: a service whose requests have
 * effects must put an identifier or a time inside them, and check it.
 * @param {import('ringkex').PrivateKey} privateKey
 * @param {Uint8Array} request
 */
export async function answerRequest(privateKey, request) {
  const enc = request.subarray(0, privateKey.kem.sizes.ciphertext);
  const recipient = await createRecipient(privateKey, enc, { info: REQUEST_LABEL });
  try {
    const message = await recipient.open(request.subarray(enc.length));
    const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
    const { key, algorithm } = await replyCipher(recipient, enc, nonce);
    return concat(
      nonce,
      new Uint8Array(await crypto.subtle.encrypt(algorithm, key, respond(message))),
    );
  } finally {
    recipient.destroy();
  }
}
