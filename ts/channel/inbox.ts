/** The messages that wait for a reader, or the readers that wait for a message. */
import { RingkexError } from '../check/errors.js';
import type { Message } from './types.js';

/** Each message weighs this much beside its length, so that empty ones count too. */
const OVERHEAD_BYTES = 128;

const weightOf = (message: Message): number => message.length + OVERHEAD_BYTES;

interface Entry {
  readonly message: Message;
  next?: Entry;
}

type Result = Message | undefined;

export class Inbox {
  /** Roughly the bytes of memory that the waiting messages take. */
  weight = 0;
  /** A linked list, as shifting a long array would copy it. */
  #first: Entry | undefined;
  #last: Entry | undefined;
  readonly #readers: [resolve: (result: Result) => void, reject: (error: unknown) => void][] = [];
  #ended = false;
  #error: unknown;
  #abandoned = false;
  #discarded = false;

  put(message: Message): void {
    const reader = this.#readers.shift();
    if (reader) return reader[0](message);
    const entry = { message };
    if (this.#last) this.#last.next = entry;
    else this.#first = entry;
    this.#last = entry;
    this.weight += weightOf(message);
  }

  take(): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#first) return resolve(this.#shift());
      this.#readers.push([resolve, reject]);
      if (this.#ended || this.#abandoned) this.#dismiss();
    });
  }

  /** After the messages that wait now, readers get the error, or else undefined. */
  end(error?: unknown): void {
    this.#ended = true;
    this.#error = error;
    this.#dismiss();
  }

  /** Drops the waiting messages. From now on no reader waits. */
  abandon(): void {
    this.#abandoned = true;
    this.discard();
    this.#dismiss();
  }

  /** Drops the waiting messages, which nobody will see. */
  discard(): void {
    while (this.#first) {
      const message = this.#shift();
      this.#discarded = true;
      if (typeof message !== 'string') message.fill(0);
    }
  }

  /** Readers get a clean end only if there was one, and they have missed nothing. */
  #dismiss(): void {
    for (const [resolve, reject] of this.#readers.splice(0)) {
      if (this.#ended && !this.#error && !this.#discarded) resolve(undefined);
      else reject(this.#error ?? new RingkexError('CLOSED', 'a loop over the channel was left'));
    }
  }

  #shift(): Message {
    const { message, next } = this.#first!;
    this.#first = next;
    if (!next) this.#last = undefined;
    this.weight -= weightOf(message);
    return message;
  }
}
