/**
 * An open channel, from the end of its handshake to the end of its transport.
 *
 * A message is sealed when `send` is called, so calls keep their order and no plaintext waits.
 * A frame is opened when it arrives, so a close or a fault is seen even while nobody reads.
 */
import { viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { refuseSurplus } from '../check/options.js';
import { wipeAfter } from '../concat.js';
import { NOISE_MAX_MESSAGE_BYTES } from '../generated/noise.facts.js';
import { expectAtMost } from '../noise/limits.js';
import { Inbox } from './inbox.js';
import { HIGH_WATER_BYTES, type Link, type Listener, ignore, linger } from './link.js';
import { DEFAULT_MAX_MESSAGE_BYTES, LONGEST_MESSAGE_BYTES } from './options.js';
import { pacer } from './pacer.js';
import { BYTES, CLOSE, type Records, TEXT, violation } from './records.js';
import { encodeText } from './text.js';
import type { Channel, Message } from './types.js';

/** A peer can cause these rejections, so one that nobody awaits must not end the process. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(ignore);
  return promise;
}

export function openChannel(link: Link, records: Records): Channel {
  const inbox = new Inbox();
  /** What may wait for a reader, over a transport that cannot be held back. */
  const backlog = Math.max(records.maxMessageBytes, DEFAULT_MAX_MESSAGE_BYTES);
  /** Rejects each write that waits for room. */
  const writes = new Set<(error: unknown) => void>();
  /** How many messages were given to `send` that the transport has not taken. */
  let unsent = 0;
  const pace = pacer();
  /** What `close` returned. From then on nothing is sent. */
  let closing: Promise<void> | undefined;
  let closeSent = false;
  let peerClosed = false;
  /** Whether a loop over the channel has been left, so that nobody will read on. */
  let left = false;
  let stopLingering: (() => void) | undefined;
  let held = false;
  let over = false;
  let failure: unknown;

  /** The one way out: with an error, or because both sides have closed. */
  function finish(error?: unknown, harmsReader = true): void {
    if (over) return;
    over = true;
    failure = error;
    stopLingering?.();
    records.destroy();
    link.close(!!error);
    for (const reject of writes) reject(error);
    writes.clear();
    if (error && harmsReader) inbox.end(error);
  }

  function giveUp(): void {
    if (closeSent) finish();
    else finish(new RingkexError('CLOSED', 'the peer stopped reading'), !peerClosed);
  }

  /** Does what the state now calls for. Each change of it ends here. */
  function settle(): void {
    if (left) inbox.abandon();
    if (over) return;
    if (closeSent && peerClosed) return finish();
    if (left) stopLingering ??= linger(link, giveUp);
    if (held !== (!peerClosed && inbox.weight > HIGH_WATER_BYTES)) link.hold((held = !held));
  }

  function take(frame: Uint8Array | undefined): void {
    if (peerClosed || !frame) throw violation();
    const opened = records.open(frame);
    if (opened === CLOSE) {
      peerClosed = true;
      listener.limit = 0;
      inbox.end();
    } else if (typeof opened === 'number') {
      throw violation();
    } else if (opened !== undefined) {
      const flooded = inbox.weight > backlog;
      inbox.put(opened);
      if (!flooded) return;
      inbox.discard();
      throw new RingkexError(
        'LIMIT_EXCEEDED',
        `more than ${backlog} bytes are unread, and the transport cannot be paused`,
      );
    }
  }

  const listener: Listener = {
    limit: NOISE_MAX_MESSAGE_BYTES,
    frame(frame) {
      try {
        take(frame);
        settle();
      } catch (error) {
        finish(error);
      }
    },
    end(cause) {
      const when = peerClosed ? 'after' : 'without';
      const message = `the transport ended ${when} the peer's close`;
      // After that close, the reader has lost nothing.
      finish(new RingkexError('CLOSED', message, { cause }), !peerClosed);
    },
  };
  link.listener = listener;

  function write(
    type: number,
    written: () => Promise<void> | void,
    data?: Uint8Array,
  ): Promise<void> {
    return new Promise((resolve, reject) => {
      if (over) throw failure;
      writes.add(reject);
      try {
        link.write(records.seal(type, data), () => {
          writes.delete(reject);
          resolve(written());
        });
      } catch (error) {
        finish(error);
      }
    });
  }

  function close(): Promise<void> {
    return (closing ??= handled(
      write(CLOSE, () => {
        closeSent = true;
        settle();
      }).catch((error: RingkexError) => {
        // A peer that has closed need not stay to hear it, if no message was lost.
        if (!peerClosed || unsent || error.code !== 'CLOSED') throw error;
      }),
    ));
  }

  function receive(): Promise<Message | undefined> {
    const next = handled(inbox.take());
    settle();
    return next;
  }

  function iterate(): AsyncIterator<Message> {
    let done = false;
    function leave(): IteratorResult<Message> {
      done = left = true;
      void close();
      settle();
      return { done, value: undefined };
    }
    return {
      next: () =>
        receive().then(
          (value) => (value === undefined ? leave() : { done: false, value }),
          // An iterator that was told to return has no more to say.
          (error) => (done ? leave() : Promise.reject(error)),
        ),
      return: async () => leave(),
    };
  }

  function sendBytes(type: number, message: unknown): Promise<void> {
    const data = viewOf(expectAtMost('a message', message, LONGEST_MESSAGE_BYTES));
    if (closing) return Promise.reject(new RingkexError('CLOSED', 'cannot send after close'));
    const { length } = data;
    const written = (): Promise<void> | undefined => {
      unsent--;
      return pace(length);
    };
    unsent++;
    return write(type, written, data);
  }

  function send(message: unknown): Promise<void> {
    if (typeof message !== 'string') return sendBytes(BYTES, message);
    return wipeAfter(encodeText('a message', message), (bytes) => sendBytes(TEXT, bytes));
  }

  /** Makes a method reject for a bad argument. That is the caller's fault, so it is not `handled`. */
  const method =
    <T>(run: (args: unknown[]) => Promise<T>) =>
    (...args: unknown[]): Promise<T> => {
      try {
        return run(args);
      } catch (error) {
        return Promise.reject(error);
      }
    };

  return {
    peerKey: records.session.peerKey,
    id: records.session.hash,
    send: method((args) => {
      refuseSurplus('send', args, 1);
      return handled(send(args[0]));
    }),
    receive: method(receive),
    close: method(close),
    [Symbol.asyncIterator]: iterate,
  };
}
