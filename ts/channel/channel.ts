/** The public face of an open channel: its arguments, its loop and its streams. */
import { type Bytes, expectBytes, sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOptions, refuseSurplus } from '../check/options.js';
import { type OwnBytes, wipeAfter } from '../concat.js';
import type { PublicKey } from '../kem/types.js';
import { LONGEST_MESSAGE_BYTES, expectSignal, wrongType } from './options.js';
import { handled } from './promises.js';
import { Protocol } from './protocol.js';
import { BYTES, type Records, TEXT } from './records.js';
import type { Settings } from './settings.js';
import { encodeText, quoteText } from './text.js';
import type { Channel, Message } from './types.js';
import { readableOf, writableOf } from './web-streams.js';

const END: IteratorResult<Message> = /* @__PURE__ */ Object.freeze({
  done: true,
  value: undefined,
});

/**
 * Its methods are fields, so that they work when passed on alone. They reject for a bad argument,
 * and as that is the caller's fault, such a rejection is not `handled`.
 */
export class OpenChannel implements Channel {
  readonly peerKey: PublicKey | undefined;
  readonly id: OwnBytes;
  readonly peerMaxMessageBytes: number;
  readonly closed: Promise<void>;
  readonly #protocol: Protocol;
  #readable: ReadableStream<Message> | undefined;
  #writable: WritableStream<Bytes | string> | undefined;
  #closedByLoop = false;

  constructor(records: Records, own: Settings, peer: Settings) {
    this.#protocol = new Protocol(records, own, peer);
    this.peerKey = records.session.peerKey;
    this.id = records.session.hash;
    this.peerMaxMessageBytes = Math.min(peer.maxMessageBytes, LONGEST_MESSAGE_BYTES);
    this.closed = this.#protocol.closed.promise;
  }

  readonly send = (...args: unknown[]): Promise<void> => {
    try {
      refuseSurplus('send', args, 1);
      const message = args[0];
      if (typeof message !== 'string') return this.#send(BYTES, expectBytes('a message', message));
      return wipeAfter(encodeText('a message', message), (bytes) => this.#send(TEXT, bytes));
    } catch (error) {
      return Promise.reject(error);
    }
  };

  readonly receive = (options?: unknown): Promise<Message | undefined> => {
    try {
      const signal =
        options === undefined
          ? undefined
          : expectSignal(expectOptions('receive', options, ['signal']).signal);
      if (signal?.aborted) return handled(Promise.reject(signal.reason));
      const message = this.#protocol.take();
      return message === undefined ? this.#protocol.wait(signal) : Promise.resolve(message);
    } catch (error) {
      return Promise.reject(error);
    }
  };

  readonly close = (): Promise<void> => this.#protocol.close();

  readonly abort = (reason: unknown = ''): void => {
    if (typeof reason !== 'string') wrongType('the reason', 'a string', reason);
    this.#abort(reason, reason ? quoteText(reason) : 'abort was called');
  };

  get readable(): ReadableStream<Message> {
    return (this.#readable ??= readableOf(this.#protocol, (why, cause) => {
      this.#protocol.abort('', why, cause);
      this.#protocol.dropMessages();
    }));
  }

  get writable(): WritableStream<Bytes | string> {
    return (this.#writable ??= writableOf(this, (why, cause) => this.#abort('', why, cause)));
  }

  [Symbol.asyncIterator](): AsyncIterator<Message> {
    const protocol = this.#protocol;
    let over = false;
    const arrived = (value: Message | undefined): IteratorResult<Message> => {
      if (value !== undefined) return { done: false, value };
      if (!over) this.#closeAfterLoop();
      over = true;
      return END;
    };
    const failed = (error: unknown): IteratorResult<Message> => {
      // An iterator that was told to return has no more to say.
      if (over) return END;
      throw error;
    };
    return {
      next() {
        const value = protocol.take();
        if (value !== undefined) return Promise.resolve({ done: false, value });
        return protocol.wait().then(arrived, failed);
      },
      async return() {
        if (!over) protocol.leave();
        over = true;
        return END;
      },
    };
  }

  #send(type: number, data: Uint8Array): Promise<void> {
    const protocol = this.#protocol;
    let error: RingkexError;
    if (protocol.sending !== 'open') {
      const closer = 'a loop over the channel closed it (to reply after the end, use receive)';
      error = new RingkexError(
        'CLOSED',
        `cannot send after ${this.#closedByLoop ? closer : 'close'}`,
      );
      if (this.#closedByLoop) protocol.abort('', 'a message was sent after the loop', error);
    } else if (sizeOf(data) > this.peerMaxMessageBytes && protocol.isRunning) {
      error = new RingkexError(
        'LIMIT_EXCEEDED',
        `a message must be at most the peer's maxMessageBytes, ${this.peerMaxMessageBytes}, got ${sizeOf(data)} bytes`,
      );
      // Nobody may be awaiting this send, and the next message must not take its place unseen.
      protocol.abort('', error.message, error);
    } else {
      return protocol.send(type, data);
    }
    return handled(Promise.reject(error));
  }

  #abort(reason: string, why: string, cause?: unknown): void {
    if (!this.#protocol.isRunning) return;
    this.#protocol.abort(reason, why, cause);
    this.#protocol.dropMessages();
  }

  /** Whoever holds `writable` will close it, when they have written all. */
  #closeAfterLoop(): void {
    if (this.#writable?.locked || this.#protocol.sending !== 'open') return;
    this.#closedByLoop = true;
    void this.#protocol.close();
  }
}
