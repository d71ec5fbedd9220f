/** What the server says to a message, whether it came sealed or over a channel. */
import { concat, utf8 } from './bytes.mjs';

/** With the 1,143 bytes that sealing adds, this fits the server's 16 KiB for a body. */
export const MAX_MESSAGE_BYTES = 15_000;

/** Where a real service does its work. @type {(message: Uint8Array) => import('./bytes.mjs').OwnBytes} */
export const respond = (message) =>
  concat(utf8(`I opened your ${message.length}-byte message: `), message);

/** The server's own words, and the message that it repeats. @type {(reply: string) => [string, string]} */
export function splitReply(reply) {
  const lead = /^.*?: /.exec(reply)?.[0] ?? '';
  return [lead, reply.slice(lead.length)];
}
