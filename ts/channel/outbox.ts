/** The sending half: the credit, the messages that wait for it, and the calls that wait for room. */
import { sizeOf, viewOf } from '../check/bytes.js';
import type { OwnBytes } from '../concat.js';
import type { Pacer } from './pacer.js';
import { Deferred, RESOLVED } from './promises.js';
import { Queue } from './queue.js';
import { MAX_DATA_BYTES, MORE, RECORD_COST, type Records, violation } from './records.js';

/** A message that waits for credit. Later records may overtake it, so it cannot be sealed yet. */
interface Unsealed {
  readonly type: number;
  readonly length: number;
  /** A copy of what is still to be sealed. */
  rest: OwnBytes;
  readonly call: Deferred;
  next: Unsealed | undefined;
}

/** A call whose records are sealed, up to `position` in the wire's output. */
interface Sealed {
  readonly position: number;
  readonly length: number;
  readonly call: Deferred;
  next: Sealed | undefined;
}

export class Outbox {
  #credit: number;
  readonly #peerWindow: number;
  readonly #records: Records;
  readonly #unsealed = new Queue<Unsealed>();
  readonly #sealed = new Queue<Sealed>();
  readonly #pacer: Pacer;

  constructor(records: Records, pacer: Pacer, peerWindow: number) {
    this.#records = records;
    this.#pacer = pacer;
    this.#credit = this.#peerWindow = peerWindow;
  }

  get waitsForCredit(): boolean {
    return !!this.#unsealed.first;
  }

  get waitsForRoom(): boolean {
    return !!this.#sealed.first;
  }

  /** Resolves once the message is sealed, and the transport has room. `data` is not kept. */
  send(type: number, data: Uint8Array): Promise<void> {
    const { wire } = this.#records;
    const length = sizeOf(data);
    const rest = this.waitsForCredit ? data : this.#seal(type, data);
    if (!rest && !this.waitsForRoom && wire.hasRoom(wire.queued)) return this.#pacer.pace(length);
    const call = new Deferred();
    if (rest)
      this.#unsealed.push({ type, length, rest: new Uint8Array(rest), call, next: undefined });
    else this.resolveOnceWritten(call, length);
    return call.promise;
  }

  /** Resolves the call once the transport has all that is sealed now, and has room. */
  resolveOnceWritten(call: Deferred, length = 0): void {
    this.#sealed.push({ position: this.#records.wire.queued, length, call, next: undefined });
  }

  addCredit(amount: number): void {
    this.#credit += amount;
    if (this.#credit > this.#peerWindow) throw violation("more credit than the peer's window");
  }

  /** Seals what the credit allows, and resolves the calls for which there is room. */
  advance(): void {
    for (let message; (message = this.#unsealed.first);) {
      const before = message.rest;
      const rest = this.#seal(message.type, before) as OwnBytes | undefined;
      before.fill(0, 0, before.length - (rest?.length ?? 0));
      if (rest) {
        message.rest = rest;
        break;
      }
      this.#unsealed.shift();
      this.resolveOnceWritten(message.call, message.length);
    }
    const { wire } = this.#records;
    for (let next; (next = this.#sealed.first); this.#sealed.shift()) {
      if (next.position > wire.written || !wire.hasRoom(next.position)) break;
      const turn = this.#pacer.pace(next.length);
      next.call.resolve(turn === RESOLVED ? undefined : turn);
    }
  }

  /** Resolves every call that waits for room, for when the peer is known to have it all. */
  resolveAll(): void {
    for (let next; (next = this.#sealed.shift());) next.call.resolve();
  }

  /** Rejects every call but `spared`, and wipes what waits. Returns whether there was any. */
  fail(error: unknown, spared?: Deferred): boolean {
    let rejected = false;
    for (let next; (next = this.#sealed.shift() ?? this.#unsealed.shift());) {
      if ('rest' in next) next.rest.fill(0);
      if (next.call === spared) continue;
      next.call.reject(error);
      rejected = true;
    }
    return rejected;
  }

  /** Seals records while there is credit for them. Returns what is left, or undefined for nothing. */
  #seal(type: number, data: Uint8Array): Uint8Array | undefined {
    for (;;) {
      const length = sizeOf(data);
      const cost = Math.min(length, MAX_DATA_BYTES) + RECORD_COST;
      if (cost > this.#credit) return data;
      this.#credit -= cost;
      if (length <= MAX_DATA_BYTES) return void this.#records.send(type, data);
      const view = viewOf(data);
      this.#records.send(MORE, view.subarray(0, MAX_DATA_BYTES));
      data = view.subarray(MAX_DATA_BYTES);
    }
  }
}
