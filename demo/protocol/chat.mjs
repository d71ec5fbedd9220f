/** A chat over a channel, shared by the page and the server. */
import { connect } from 'ringkex/channel';
import { utf8 } from './bytes.mjs';
import { serveChannel } from './serve-channel.mjs';
import { MAX_MESSAGE_BYTES, respond } from './text.mjs';

/** @typedef {import('ringkex/channel').Transport} Transport */

// The context ties the channel to this protocol. Give yours one of its own.
const CONTEXT = 'ringkex demo chat';

/**
 * The client's half.
 * @param {Transport} transport
 * @param {import('ringkex/channel').ConnectOptions} options
 */
export const openChat = (transport, options) =>
  connect(transport, { ...options, context: CONTEXT });

/** @type {(message: import('ringkex/channel').Message) => string | Uint8Array} */
const replyTo = (message) =>
  typeof message === 'string' ? new TextDecoder().decode(respond(utf8(message))) : respond(message);

/**
 * The server's half, which answers each message.
 * @param {Transport} transport
 * @param {import('ringkex').PrivateKey} key
 * @param {number} [idleMs]
 */
export function answerChat(transport, key, idleMs) {
  const options = { key, context: CONTEXT, maxMessageBytes: MAX_MESSAGE_BYTES };
  return serveChannel(
    transport,
    options,
    { take: (message, channel) => channel.send(replyTo(message)) },
    idleMs,
  );
}
