/**
 * An open channel, from the end of its handshake to the end of its transport.
 *
 * A message is sealed when `send` is called, so calls keep their order and no plaintext waits.
 * A frame is opened when it arrives, so a close or a fault is seen even while nobody reads.
 */
import { expectBytes, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { refuseExtra } from '../check/options.js';
import { wipeAfter } from '../concat.js';
import { NOISE_MAX_MESSAGE_BYTES } from '../generated/noise.facts.js';
import { Inbox } from './inbox.js';
import { HIGH_WATER_BYTES, LINGER_MS, type Link, type Listener, ignore } from './link.js';
import { DEFAULT_MAX_MESSAGE_BYTES } from './options.js';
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
  /** What `close` returned. From then on nothing is sent. */
  let closing: Promise<void> | undefined;
  let closeSent = false;
  let peerClosed = false;
  /** Whether a loop over the channel has been left, so that nobody will read on. */
  let left = false;
  let held = false;
  let linger: ReturnType<typeof setTimeout> | undefined;
  let over = false;
  let failure: unknown;

  /** The one way out: with an error, or because both sides have closed. */
  function finish(error?: unknown, harmsReader = true): void {
    if (over) return;
    over = true;
    failure = error;
    clearTimeout(linger);
    records.destroy();
    link.close(!!error);
    for (const reject of writes) reject(error);
    writes.clear();
    if (harmsReader && !left) inbox.end(error);
  }

  /** Does what the state now calls for. Each change of it ends here. */
  function settle(): void {
    if (left) inbox.discard();
    if (over) return;
    if (closeSent && peerClosed) return finish();
    if (closeSent && left) linger ??= setTimeout(() => finish(), LINGER_MS);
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

  function write(type: number, data?: Uint8Array, written = ignore): Promise<void> {
    return new Promise((resolve, reject) => {
      if (closing) throw new RingkexError('CLOSED', 'cannot send after close');
      if (over) throw failure;
      writes.add(reject);
      try {
        link.write(records.seal(type, data), () => {
          writes.delete(reject);
          resolve();
          written();
        });
      } catch (error) {
        finish(error);
      }
    });
  }

  function close(): Promise<void> {
    if (over && !closing) return Promise.resolve();
    closing ??= handled(
      write(CLOSE, undefined, () => {
        closeSent = true;
        settle();
      }).catch((error: RingkexError) => {
        // A peer that has closed need not stay to hear it.
        if (!peerClosed || error.code !== 'CLOSED') throw error;
      }),
    );
    return closing;
  }

  function receive(): Promise<Message | undefined> {
    const next = handled(inbox.take());
    settle();
    return next;
  }

  function leave(): IteratorResult<Message> {
    left = true;
    inbox.end();
    void close();
    settle();
    return { done: true, value: undefined };
  }

  function send(message: unknown): Promise<void> {
    if (typeof message !== 'string') return write(BYTES, viewOf(expectBytes('a message', message)));
    return wipeAfter(encodeText('a message', message), (bytes) => write(TEXT, bytes));
  }

  /** Makes a method reject for a bad argument. That is the caller's fault, so it is not `handled`. */
  const method = <T>(name: string, count: number, run: (argument: unknown) => Promise<T>) =>
    function (argument?: unknown): Promise<T> {
      try {
        refuseExtra(name, arguments, count);
        return run(argument);
      } catch (error) {
        return Promise.reject(error);
      }
    };

  return {
    peerKey: records.session.peerKey,
    id: records.session.hash,
    send: method('send', 1, (message) => handled(send(message))),
    receive: method('receive', 0, receive),
    close: method('close', 0, close),
    [Symbol.asyncIterator]: () => ({
      next: () =>
        receive().then((value) => (value === undefined ? leave() : { done: false, value })),
      return: async () => leave(),
    }),
  };
}
