/** The messages that wait for a reader, or the readers that wait for a message. */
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
      if (this.#ended) this.end(this.#error);
    });
  }

  /** After the messages that wait now, readers get the error, or else undefined. */
  end(error?: unknown): void {
    this.#ended = true;
    this.#error = error;
    for (const [resolve, reject] of this.#readers.splice(0)) {
      if (error) reject(error);
      else resolve(undefined);
    }
  }

  /** Drops the waiting messages, which nobody will see. */
  discard(): void {
    while (this.#first) {
      const message = this.#shift();
      if (typeof message !== 'string') message.fill(0);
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
