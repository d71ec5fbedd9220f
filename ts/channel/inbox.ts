/** The receiving half: the messages that wait for a reader, and the credit that is owed for them. */
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, wipeAfter } from '../concat.js';
import { Parts } from './parts.js';
import { Deferred } from './promises.js';
import { Queue } from './queue.js';
import { MORE, RECORD_COST, TEXT, violation } from './records.js';
import type { Settings } from './settings.js';
import { decodeText } from './text.js';
import type { Message, SignalLike } from './types.js';

interface Waiting {
  /** Text waits as bytes too, which take less room than a string, and can be wiped. */
  readonly bytes: OwnBytes;
  readonly isText: boolean;
  /** The credit to give back when the message is taken. */
  readonly cost: number;
  next: Waiting | undefined;
}

/** A call that waits for a message. */
class Reader extends Deferred<Message | undefined> {}

/** A call that waits for a message, and does not take it. */
class Watcher extends Deferred<true | undefined> {}

function textOf(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (text === undefined) throw violation('text that is not UTF-8');
  return text;
}

export class Inbox {
  /** The credit that is due to the peer, and has not been sent. */
  owed = 0;
  /** The credit that the peer has left. */
  #peerCredit: number;
  readonly #maxMessageBytes: number;
  readonly #messages = new Queue<Waiting>();
  readonly #readers: (Reader | Watcher)[] = [];
  readonly #parts = new Parts();
  /** The cost of those parts that is not owed yet, because a whole message waits before them. */
  #partsCost = 0;
  /** What a reader gets once no message waits: a wait, a clean end, or the error. */
  #state: 'open' | 'ended' | 'failed' = 'open';
  #error: unknown;

  constructor({ window, maxMessageBytes }: Settings) {
    this.#peerCredit = window;
    this.#maxMessageBytes = maxMessageBytes;
  }

  get hasMessage(): boolean {
    return !!this.#messages.first;
  }

  /** Whether a message waits, and no earlier call is waiting for it. */
  get hasUnclaimed(): boolean {
    return this.hasMessage && this.#readers.length === 0;
  }

  get isInsideMessage(): boolean {
    return this.#parts.length > 0;
  }

  /** Takes a data record, and keeps a copy of its data. Throws if the peer has broken a rule. */
  add(type: number, data: Uint8Array): void {
    const cost = data.length + RECORD_COST;
    if (type === MORE && data.length === 0) throw violation('an empty part of a message');
    if (cost > this.#peerCredit) {
      throw new RingkexError('LIMIT_EXCEEDED', 'the peer sent more than its credit allows');
    }
    if (this.#parts.length + data.length > this.#maxMessageBytes) {
      throw new RingkexError(
        'LIMIT_EXCEEDED',
        `the peer sent more than maxMessageBytes, ${this.#maxMessageBytes}`,
      );
    }
    this.#peerCredit -= cost;
    this.#partsCost += cost;
    if (type === MORE) this.#parts.add(data);
    else this.#deliver(this.#parts.join(data), type === TEXT);
    this.#oweParts();
  }

  /** Moves what is owed to the peer's credit, and returns it. */
  repay(): number {
    const { owed } = this;
    this.#peerCredit += owed;
    this.owed = 0;
    return owed;
  }

  /** The first of the messages that wait. There must be one. */
  take(): Message {
    const { bytes, isText, cost } = this.#messages.shift()!;
    this.owed += cost;
    this.#oweParts();
    return isText ? wipeAfter(bytes, textOf) : bytes;
  }

  /** Joins the queue of readers. If a message waits already, the caller must see to a `serve`. */
  wait(signal?: SignalLike): Promise<Message | undefined> {
    const reader = new Reader();
    if (signal) this.#cancelOn(signal, reader);
    return this.#enqueue(reader).promise;
  }

  watch(): Promise<true | undefined> {
    return this.#enqueue(new Watcher()).promise;
  }

  /** Gives the readers, in order, the messages that wait, and then the end if it has come. */
  serve(): void {
    for (let reader; this.hasMessage && (reader = this.#readers.shift());) {
      if (reader instanceof Watcher) reader.resolve(true);
      else reader.resolve(this.take());
    }
    if (this.#state === 'open') return;
    for (const reader of this.#readers.splice(0)) {
      if (this.#state === 'ended') reader.resolve(undefined);
      else reader.reject(this.#error);
    }
  }

  /** After the messages that wait, readers get a clean end. */
  end(): void {
    this.#state = 'ended';
    this.serve();
  }

  /** After the messages that wait, readers get the error. */
  fail(error: unknown): void {
    this.#state = 'failed';
    this.#error = error;
    this.#parts.wipe();
    this.serve();
  }

  /**
   * Drops the messages that wait. From now on readers get the error, unless they would get another,
   * or there has been a clean end and nothing was dropped.
   */
  abandon(error: unknown): void {
    if (this.#state === 'ended' && !this.hasMessage) return;
    for (let message; (message = this.#messages.shift());) message.bytes.fill(0);
    this.fail(this.#state === 'failed' ? this.#error : error);
  }

  #enqueue<Call extends Reader | Watcher>(call: Call): Call {
    this.#readers.push(call);
    if (this.#state !== 'open' && !this.hasMessage) this.serve();
    return call;
  }

  #deliver(bytes: OwnBytes, isText: boolean): void {
    const reader = this.#readers[0];
    if (reader instanceof Reader && !this.hasMessage) {
      reader.resolve(isText ? wipeAfter(bytes, textOf) : bytes);
      this.#readers.shift();
      return;
    }
    try {
      // Bad text is fatal on arrival, though nobody reads.
      if (isText) textOf(bytes);
    } catch (error) {
      bytes.fill(0);
      throw error;
    }
    this.#messages.push({ bytes, isText, cost: this.#partsCost, next: undefined });
    this.#partsCost = 0;
    if (reader) this.serve();
  }

  /** Parts are paid back while no whole message waits, so a message can be longer than the window. */
  #oweParts(): void {
    if (this.hasMessage) return;
    this.owed += this.#partsCost;
    this.#partsCost = 0;
  }

  #cancelOn(signal: SignalLike, reader: Reader): void {
    const cancel = (): void => {
      const at = this.#readers.indexOf(reader);
      if (at >= 0) this.#readers.splice(at, 1)[0]!.reject(signal.reason);
    };
    const forget = (): void => signal.removeEventListener('abort', cancel);
    signal.addEventListener('abort', cancel);
    reader.promise.then(forget, forget);
  }
}
