/** A chat over a channel, shared by the page and the server. */
import { RingkexError } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { utf8 } from './bytes.mjs';
import { MAX_MESSAGE_BYTES, respond } from './text.mjs';

/** @typedef {import('ringkex/channel').Transport} Transport */

// The context ties the channel to this protocol. Give yours one of its own.
const CONTEXT = 'ringkex demo chat';

export const IDLE_SECONDS = 60;

/** The errors that a client can cause. Any other is the server's own fault. */
const CLIENT_FAULTS = [
  'HANDSHAKE_FAILED',
  'DECRYPTION_FAILED',
  'LIMIT_EXCEEDED',
  'CLOSED',
  'ABORTED',
];

/**
 * The client's half.
 * @param {Transport} transport
 * @param {import('ringkex').PublicKey} serverKey
 */
export const openChat = (transport, serverKey) =>
  connect(transport, { serverKey, context: CONTEXT });

/**
 * The server's half: answers each message, until the client closes, fails or falls silent.
 * @param {Transport} transport
 * @param {import('ringkex').PrivateKey} key
 */
export async function answerChat(transport, key, idleMilliseconds = 1000 * IDLE_SECONDS) {
  let idle;
  try {
    const options = { key, context: CONTEXT, maxMessageBytes: MAX_MESSAGE_BYTES };
    const channel = await accept(transport, options);
    idle = setTimeout(() => channel.close(), idleMilliseconds);
    for await (const message of channel) {
      clearTimeout(idle);
      idle = setTimeout(() => channel.close(), idleMilliseconds);
      const isText = typeof message === 'string';
      const reply = respond(isText ? utf8(message) : message);
      await channel.send(isText ? new TextDecoder().decode(reply) : reply);
    }
  } catch (error) {
    // The channel has ended the transport already.
    if (!(error instanceof RingkexError && CLIENT_FAULTS.includes(error.code))) throw error;
  } finally {
    clearTimeout(idle);
  }
}
