/**
 * Frames over a transport, from the handshake to the end. Input goes through the parser. Output is
 * gathered, so that the frames of one turn share a write.
 */
import { unfilledBytes } from '#platform';
import { EMPTY, type OwnBytes } from '../concat.js';
import { type FrameListener, FrameParser, PREFIX_BYTES } from './frames.js';
import { RESOLVED } from './promises.js';
import { type Timer, backgroundTimer } from './timers.js';
import { linkTo } from './transports/choose.js';
import { type Link, type LinkListener, PIECE_BYTES } from './transports/link.js';

export interface WireListener extends FrameListener {
  /** A chunk of input has been parsed, or output has moved on. */
  advance?(): void;
  /** The transport has ended or failed. */
  ended(cause?: unknown): void;
}

/** A frame this long gets an array of its own. Shorter ones share. */
const LONG_BYTES = 2 ** 13;

/** Enough for a loop that awaits a message, and then a send, to come round again. */
const QUIET_MICROTASKS = 4;

/** How long a graceful end waits for the peer's. */
const LINGER_MS = 5000;

export class Wire implements LinkListener {
  /** Undefined once the wire has been ended or dropped. What still comes is then discarded. */
  listener: WireListener | undefined;
  readonly link: Link;
  /** How many bytes have been queued in all. Positions in the output are values of this. */
  queued = 0;
  /** How many of them the transport has been given. */
  written = 0;
  /** When it was last given any. */
  writtenAt = 0;
  readonly #parser = new FrameParser();
  /** The output that is not yet written: `chunks`, and then the first `used` bytes of `buffer`. */
  #chunks: OwnBytes[] = [];
  #buffer = EMPTY;
  #used = 0;
  #flushDue = false;
  #linger: Timer | undefined;
  #dropped = false;

  constructor(transport: unknown, listener: WireListener) {
    this.listener = listener;
    this.link = linkTo(transport, this);
  }

  /** Queues a frame, and returns the place of its message, which the caller must fill at once. */
  reserve(length: number): Uint8Array {
    const size = PREFIX_BYTES + length;
    if (this.#used + size > this.#buffer.length) this.#makeRoom(size);
    const buffer = this.#buffer;
    const at = this.#used;
    buffer[at] = length >> 8;
    buffer[at + 1] = length;
    this.#used += size;
    this.queued += size;
    if (!this.#flushDue) void this.#flushSoon();
    return buffer.subarray(at + PREFIX_BYTES, at + size);
  }

  /** Whether the transport has sent the output up to `position`. */
  hasSent(position: number): boolean {
    return position <= this.written - this.link.buffered;
  }

  /** Whether the output up to `position` leaves the transport room for more. */
  hasRoom(position: number): boolean {
    return this.hasSent(position - this.link.capacity);
  }

  /** Writes what is queued. */
  flush(): void {
    if (this.written === this.queued || this.#dropped) return;
    this.#cut();
    const chunks = this.#chunks;
    this.#chunks = [];
    this.written = this.queued;
    this.writtenAt = Date.now();
    try {
      this.link.write(chunks);
    } catch (cause) {
      this.ended(cause);
    }
  }

  /**
   * Ends the transport gracefully. Dropping it with input unread would reset the connection, and
   * could lose the last records.
   */
  end(): void {
    this.#stopListening();
    this.flush();
    if (this.#dropped) return;
    this.#linger = backgroundTimer(() => this.drop(), LINGER_MS);
    this.link.end();
  }

  drop(): void {
    if (this.#dropped) return;
    this.#dropped = true;
    this.#stopListening();
    this.#cut();
    this.#chunks = [];
    clearTimeout(this.#linger);
    this.link.drop();
  }

  data(chunk: Uint8Array | undefined): void {
    if (chunk) this.#parser.parse(chunk, this);
    else this.listener?.junk('text, where bytes were expected');
    this.listener?.advance?.();
  }

  drained(): void {
    this.listener?.advance?.();
  }

  ended(cause?: unknown): void {
    this.listener?.ended(cause);
    this.drop();
  }

  #stopListening(): void {
    this.listener = undefined;
    this.#parser.clear();
  }

  /** Flushes once the program has stopped queueing. That needs no timer, and delays nothing. */
  async #flushSoon(): Promise<void> {
    this.#flushDue = true;
    for (let seen; seen !== this.queued;) {
      seen = this.queued;
      for (let i = 0; i < QUIET_MICROTASKS; i++) await RESOLVED;
    }
    this.#flushDue = false;
    this.flush();
    this.drained();
  }

  /** A lone frame gets an array of just its size. More make the array grow, up to one piece. */
  #makeRoom(size: number): void {
    const needed = this.#used + size;
    if (this.#used === 0 || size >= LONG_BYTES) {
      this.#cut();
      this.#buffer = unfilledBytes(size);
    } else if (needed > PIECE_BYTES) {
      // Short frames that have filled one piece are likely to fill another.
      const filled = this.#buffer.length === PIECE_BYTES;
      this.#cut();
      this.#buffer = new Uint8Array(filled ? PIECE_BYTES : size);
    } else {
      const grown = new Uint8Array(Math.min(4 * needed, PIECE_BYTES));
      grown.set(this.#buffer);
      this.#buffer = grown;
    }
  }

  /** Moves the buffer to the end of `chunks`. */
  #cut(): void {
    const buffer = this.#buffer;
    const used = this.#used;
    if (used) this.#chunks.push(used < buffer.length ? buffer.subarray(0, used) : buffer);
    this.#buffer = EMPTY;
    this.#used = 0;
  }
}
