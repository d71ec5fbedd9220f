/**
 * The state machine of an open channel, as docs/internals/wire-format.md describes it. It knows no
 * transport. Each direction has a state of its own:
 *
 *     sending:    open --close()--> closing --close sent--> closed --done received--> confirmed
 *     receiving:  open --close received, done sent--> closed
 *
 * The channel is `running` until sending is `confirmed` and receiving is `closed`, and then it is
 * `finished`. Before that, a fault, a silent peer or an abort by either side makes it `failed`.
 */
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes } from '../concat.js';
import { NOISE_MAX_MESSAGE_BYTES } from '../generated/noise.facts.js';
import { MAX_REASON_BYTES, abortedByPeer, abortedHere, encodeReason } from './abort.js';
import { Inbox } from './inbox.js';
import { Liveness, type LivenessListener } from './liveness.js';
import { Outbox } from './outbox.js';
import { Pacer } from './pacer.js';
import { Deferred, handled } from './promises.js';
import {
  ABORT,
  BYTES,
  CLOSE,
  CREDIT,
  DONE,
  FIRST_IGNORED,
  MORE,
  PING,
  type Records,
  TEXT,
  violation,
} from './records.js';
import { type Settings, wordAt, wordBytes } from './settings.js';
import { describeClose } from './transports/websocket.js';
import type { Message, SignalLike } from './types.js';
import type { WireListener } from './wire.js';

/** `closing` means that `close` waits behind data that has no credit yet. */
type Sending = 'open' | 'closing' | 'closed' | 'confirmed';

/** `unread` is `open` with no reader left, so that any more data aborts the channel. */
type Receiving = 'open' | 'unread' | 'closed';

type Phase = 'running' | 'finished' | 'failed';

const LOOP_LEFT = 'a loop over the channel was left';

export class Protocol implements WireListener, LivenessListener {
  readonly limit = NOISE_MAX_MESSAGE_BYTES;
  readonly closed = new Deferred();
  sending: Sending = 'open';
  #receiving: Receiving = 'open';
  #phase: Phase = 'running';
  #failure: unknown;

  readonly #records: Records;
  readonly #own: Settings;
  readonly #peer: Settings;
  readonly #inbox: Inbox;
  readonly #outbox: Outbox;
  readonly #liveness: Liveness;
  readonly #pacer = new Pacer();

  /** The call of `close`. */
  #closing: Deferred | undefined;
  /** Whether `close` may still succeed, as the peer closed and left, and no send has failed. */
  #closeForgiven = false;
  /** Whether a record has come in the chunk that is being parsed. */
  #heard = false;
  /** Whether the peer needs a sign of life, which is a `credit` record of any amount. */
  #signDue = false;
  /** Where in the output the last `credit` record ends. */
  #creditPosition = 0;

  constructor(records: Records, own: Settings, peer: Settings) {
    this.#records = records;
    this.#own = own;
    this.#peer = peer;
    this.#inbox = new Inbox(own);
    this.#outbox = new Outbox(records, this.#pacer, peer.window);
    this.#liveness = new Liveness(own.idleTimeoutMs, this);
    records.wire.listener = this;
  }

  // What the program does.

  /** Only while sending is `open`. */
  send(type: number, data: Uint8Array): Promise<void> {
    if (this.#phase === 'running') {
      try {
        return this.#outbox.send(type, data);
      } catch (error) {
        this.#fault(error);
      }
    }
    this.#closeForgiven = false;
    return handled(Promise.reject(this.#failure));
  }

  /** The next message, if one waits and may be taken now. */
  take(): Message | undefined {
    if (!this.#inbox.hasUnclaimed || this.#pacer.isOverdue()) return undefined;
    const message = this.#inbox.take();
    if (this.#owesMuch()) this.advance();
    return message;
  }

  /** The next message, or the end, for when `take` gives none. */
  wait(signal?: SignalLike): Promise<Message | undefined> {
    this.#serveAfterTurn();
    return this.#inbox.wait(signal);
  }

  /** Like `wait`, but it leaves the message where it is, and gives true in its place. */
  watch(): Promise<true | undefined> {
    this.#serveAfterTurn();
    return this.#inbox.watch();
  }

  close(): Promise<void> {
    if (!this.#closing) {
      this.#closing = new Deferred();
      this.sending = 'closing';
      if (this.#phase === 'running') this.advance();
      else this.#settleClose();
    }
    return this.#closing.promise;
  }

  /** Gives up, and tells the peer `reason`. `why` and `cause` are for this side's error only. */
  abort(reason: string, why: string, cause?: unknown): void {
    if (this.#phase !== 'running') return;
    const { wire } = this.#records;
    try {
      this.#records.send(ABORT, reason ? encodeReason(reason) : EMPTY);
    } catch (error) {
      return this.#fault(error);
    }
    this.#fail(abortedHere(reason, why, cause));
    wire.end();
  }

  get isRunning(): boolean {
    return this.#phase === 'running';
  }

  /** The program will read no more, so what waits for it is wiped. */
  dropMessages(): void {
    this.#inbox.abandon(this.#failure ?? new RingkexError('CLOSED', LOOP_LEFT));
  }

  /** A loop was left early. That is a clean end only after `close`, and if no message is lost. */
  leave(): void {
    const inbox = this.#inbox;
    if (this.sending === 'open' || inbox.hasMessage || inbox.isInsideMessage) {
      this.abort('', LOOP_LEFT);
    }
    if (this.#receiving === 'open') this.#receiving = 'unread';
    this.dropMessages();
  }

  // What the peer and the transport do.

  frame(message: Uint8Array): void {
    let record: OwnBytes | undefined;
    try {
      const plaintext = this.#records.open(message);
      record = plaintext.record;
      this.#heard = true;
      this.#receive(record[0]!, plaintext.data);
    } catch (error) {
      this.#fault(error);
    } finally {
      record?.fill(0);
    }
  }

  junk(what: string): void {
    this.#fault(violation(what));
  }

  ended(cause?: unknown): void {
    this.#closeForgiven = this.#receiving === 'closed';
    const when = this.#closeForgiven ? 'after' : 'without';
    const message = `the transport ended ${when} the peer's close${describeClose(cause)}`;
    this.#fail(new RingkexError('CLOSED', message, { cause }));
  }

  /** Sends whatever the state now calls for, and ends the channel if it is complete. */
  advance(): void {
    if (this.#phase !== 'running') return;
    if (this.sending === 'confirmed' && this.#receiving === 'closed') return this.#finish();
    const { wire } = this.#records;
    try {
      if (this.#heard) this.#noteRecords();
      const creditWaits = !this.#sendCreditIfDue();
      this.#outbox.advance();
      if (this.sending === 'closing' && !this.#outbox.waitsForCredit) {
        this.#records.send(CLOSE);
        this.sending = 'closed';
        this.#outbox.resolveOnceWritten(this.#closing!);
      }
      // A flush is followed by another call of this, so only written output needs watching.
      const waits = creditWaits || this.#outbox.waitsForRoom;
      if (waits && wire.written === wire.queued) wire.link.poll?.();
    } catch (error) {
      this.#fault(error);
    }
  }

  // What the clock does.

  ping(): void {
    try {
      this.#records.send(PING);
    } catch (error) {
      this.#fault(error);
    }
  }

  timedOut(): void {
    const message = `the peer has been silent for idleTimeoutMs, ${this.#own.idleTimeoutMs} ms`;
    this.#fail(new RingkexError('CLOSED', message));
    this.#records.wire.drop();
  }

  #serveAfterTurn(): void {
    if (!this.#inbox.hasMessage) return;
    void this.#pacer.turn().then(() => {
      this.#inbox.serve();
      this.advance();
    });
  }

  /** Throws for a record that the state does not allow. */
  #receive(type: number, data: Uint8Array): void {
    const expectLength = (name: string, length: number): void => {
      if (data.length !== length) throw violation(`a ${name} record of the wrong length`);
    };
    switch (type) {
      case MORE:
      case BYTES:
      case TEXT:
        if (this.#receiving === 'closed') throw violation('data after close');
        if (this.#receiving === 'unread') return this.abort('', LOOP_LEFT);
        return this.#inbox.add(type, data);
      case CLOSE:
        expectLength('close', 0);
        if (this.#receiving === 'closed') throw violation('a second close');
        if (this.#inbox.isInsideMessage) throw violation('a close inside a message');
        this.#receiving = 'closed';
        this.#inbox.end();
        return this.#records.send(DONE);
      case CREDIT:
        expectLength('credit', 4);
        return this.#outbox.addCredit(wordAt(data, 0));
      case PING:
        expectLength('ping', 0);
        this.#signDue = true;
        return;
      case DONE:
        expectLength('done', 0);
        if (this.sending !== 'closed') throw violation('a done that answers no close');
        this.sending = 'confirmed';
        return this.#outbox.resolveAll();
      case ABORT:
        if (data.length > MAX_REASON_BYTES) throw violation('an abort whose reason is too long');
        this.#fail(abortedByPeer(data));
        return this.#records.wire.end();
      default:
        if (type < FIRST_IGNORED)
          throw violation(`an unknown or misplaced record, of type ${type}`);
    }
  }

  #noteRecords(): void {
    const now = Date.now();
    const { idleTimeoutMs } = this.#peer;
    this.#heard = false;
    this.#liveness.heard(now);
    // The peer's ping may be stuck behind a long download. The clock may have been set back.
    const quietMs = Math.abs(now - this.#records.wire.writtenAt);
    if (idleTimeoutMs && quietMs >= idleTimeoutMs / 3) this.#signDue = true;
  }

  /** Credit is gathered up to a quarter of the window, so that the peer seldom has to stop. */
  #owesMuch(): boolean {
    return this.#inbox.owed >= this.#own.window / 4;
  }

  /** False if it must wait. At most one is unsent, so a peer that never reads cannot pile them up. */
  #sendCreditIfDue(): boolean {
    if (!this.#signDue && !this.#owesMuch()) return true;
    const { wire } = this.#records;
    if (this.#creditPosition && !wire.hasSent(this.#creditPosition)) return false;
    this.#records.send(CREDIT, wordBytes(this.#inbox.repay()));
    this.#creditPosition = wire.queued;
    this.#signDue = false;
    return true;
  }

  // The ends.

  #finish(): void {
    this.#stop('finished');
    this.closed.resolve();
    this.#records.wire.end();
  }

  /** The peer broke a rule, or the engine failed. Even a reader who has had `close` is told. */
  #fault(error: unknown): void {
    if (this.#phase !== 'running') return;
    this.#fail(error);
    this.#inbox.fail(error);
    this.#records.wire.drop();
  }

  /** The caller then ends or drops the wire. */
  #fail(error: unknown): void {
    this.#stop('failed');
    this.#failure = error;
    // After the peer's close, the reader has lost nothing.
    if (this.#receiving !== 'closed') this.#inbox.fail(error);
    if (this.#outbox.fail(error, this.#closing)) this.#closeForgiven = false;
    this.#settleClose();
    this.closed.reject(error);
  }

  #settleClose(): void {
    if (this.#closeForgiven) this.#closing?.resolve();
    else this.#closing?.reject(this.#failure);
  }

  #stop(phase: Phase): void {
    this.#phase = phase;
    this.#liveness.stop();
    this.#records.session.destroy();
  }
}
