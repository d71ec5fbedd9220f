/** What the server does for every channel: accepts it, ends it when idle, and forgives its client. */
import { RingkexError } from 'ringkex';
import { accept } from 'ringkex/channel';

/** @typedef {import('ringkex/channel').Channel} Channel */
/** @typedef {import('ringkex/channel').Message} Message */

const IDLE_MS = 60_000;

/** The errors that a client can cause. Any other is the server's own fault. */
const CLIENT_FAULTS = [
  'HANDSHAKE_FAILED',
  'DECRYPTION_FAILED',
  'LIMIT_EXCEEDED',
  'CLOSED',
  'ABORTED',
];

/**
 * Passes each message to `take`, and calls `finish` after the client's close, while it can still send.
 *
 * The channel's own timeout finds a client that has died. A live one could hold its connection for
 * ever, so after `idleMs` without a message the server closes, and after half as long again it aborts.
 * @param {import('ringkex/channel').Transport} transport
 * @param {import('ringkex/channel').AcceptOptions} options
 * @param {{ take(message: Message, channel: Channel): Promise<void>, finish?(channel: Channel): Promise<void> }} handler
 */
export async function serveChannel(transport, options, { take, finish }, idleMs = IDLE_MS) {
  /** @type {Channel | undefined} */
  let channel;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function closeIdle() {
    void channel?.close();
    timer = setTimeout(() => channel?.abort('idle for too long'), idleMs / 2);
  }
  try {
    channel = await accept(transport, options);
    for (;;) {
      clearTimeout(timer);
      timer = setTimeout(closeIdle, idleMs);
      const message = await channel.receive();
      if (message === undefined) break;
      await take(message, channel);
    }
    await finish?.(channel);
    await channel.close();
    await channel.closed;
  } catch (error) {
    channel?.abort();
    if (!(error instanceof RingkexError && CLIENT_FAULTS.includes(error.code))) throw error;
  } finally {
    clearTimeout(timer);
  }
}
