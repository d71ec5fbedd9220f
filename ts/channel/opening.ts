/** What the two sides of a handshake share: the wire, the deadline, and the one way to fail. */
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, wipeAfter } from '../concat.js';
import type { PublicKey } from '../kem/types.js';
import { chaChaPoly } from '../noise/core.js';
import { HandshakeState, type Setup } from '../noise/handshake-state.js';
import type { Starts } from '../noise/symmetric-state.js';
import { OpenChannel } from './channel.js';
import { type CommonOptions, FORMAT } from './options.js';
import { Records } from './records.js';
import { type Settings, decodeSettings, encodeSettings } from './settings.js';
import { describeClose, isDeliberateClose } from './transports/websocket.js';
import type { Channel } from './types.js';
import { Wire, type WireListener } from './wire.js';

/**
 * The longest handshake message has 4,736 bytes: pqIK's first, with ML-KEM-1024. A low limit makes
 * another protocol, such as HTTP, fail at once.
 */
const MAX_FRAME_BYTES = 8192;

/** With no `context`, which may be secret, every handshake starts by hashing the same public bytes. */
const startsByKey = /* @__PURE__ */ new WeakMap<PublicKey, Starts>();

const startsOf = (serverKey: PublicKey): Starts =>
  startsByKey.get(serverKey) ?? startsByKey.set(serverKey, new Map()).get(serverKey)!;

export function failed(reason: string, cause?: unknown): RingkexError {
  return new RingkexError('HANDSHAKE_FAILED', `the handshake failed: ${reason}`, { cause });
}

export function readSettings(bytes: Uint8Array): Settings {
  const settings = decodeSettings(bytes);
  if (settings) return settings;
  throw failed("the peer's settings are missing, repeated or out of range");
}

/**
 * Each step runs at once, in the call that brings its frame, as the next frame may be right behind.
 * For the same reason a step says what comes next before it writes.
 */
export class Opening implements WireListener {
  readonly limit = MAX_FRAME_BYTES;
  readonly #wire: Wire;
  /** Whether the handshake has failed or succeeded. */
  #over = false;
  /** Whatever holds the keys now. */
  #secrets: { destroy(): void } | undefined;
  #next: ((frame: Uint8Array) => void) | undefined;
  /** Why the peer might not get that far. */
  #suspicion = '';
  /** Why it might say nothing, yet not hang up. */
  #silence = '';
  readonly #timer: ReturnType<typeof setTimeout>;
  readonly #options: CommonOptions;
  readonly #resolve: (channel: Channel) => void;
  readonly #reject: (error: unknown) => void;
  readonly #abort = (): void => this.fail(failed('it was aborted', this.#options.signal!.reason));

  /** Takes the transport over, and runs `first` with this. */
  constructor(
    transport: unknown,
    options: CommonOptions,
    resolve: (channel: Channel) => void,
    reject: (error: unknown) => void,
    first: (opening: Opening) => void,
  ) {
    const { timeoutMs, signal } = options;
    this.#options = options;
    this.#resolve = resolve;
    this.#reject = reject;
    this.#wire = new Wire(transport, this);
    this.#timer = setTimeout(() => {
      this.fail(
        this.#wire.link.unopened
          ? new RingkexError('CLOSED', `the transport did not open in ${timeoutMs} ms`)
          : failed(`it took over ${timeoutMs} ms (${this.#silence})`),
      );
    }, timeoutMs);
    signal?.addEventListener('abort', this.#abort);
    if (signal?.aborted) this.#abort();
    this.run(() => first(this));
  }

  /** Runs a step, unless the handshake is over. Whatever it throws fails the handshake. */
  run(step: () => void): void {
    try {
      if (!this.#over) step();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Without `next`, no frame may come. */
  expect(suspicion: string, next?: (frame: Uint8Array) => void, silence = suspicion): void {
    this.#suspicion = suspicion;
    this.#silence = silence;
    this.#next = next;
  }

  /** Starts the Noise handshake, in place of any earlier try. */
  start(setup: Omit<Setup, 'cipher' | 'prologue' | 'starts'>): HandshakeState {
    const { prologue } = this.#options;
    const starts =
      prologue === FORMAT ? startsOf(setup.peerKey ?? setup.key!.publicKey) : undefined;
    this.#secrets?.destroy();
    return (this.#secrets = new HandshakeState({ ...setup, cipher: chaChaPoly, prologue, starts }));
  }

  /** This side's settings, as they are sent. */
  get settings(): OwnBytes {
    return encodeSettings(this.#options.settings);
  }

  /** Sends a message of the Noise handshake. */
  write(message: OwnBytes): void {
    this.#wire.reserve(message.length).set(message);
    this.#wire.flush();
  }

  recordsOf(handshake: HandshakeState): Records {
    return new Records((this.#secrets = handshake.finish()), this.#wire);
  }

  /** The type and data of the peer's first record, which must be one that `isExpected`. */
  openRecord(
    records: Records,
    frame: Uint8Array,
    isExpected: (type: number, data: OwnBytes) => boolean,
  ): [type: number, data: OwnBytes] {
    let cause: unknown;
    try {
      const expected = wipeAfter(records.open(frame).record, (record) =>
        isExpected(record[0]!, record.subarray(1)) ? record.slice() : undefined,
      );
      if (expected) return [expected[0]!, expected.subarray(1)];
    } catch (error) {
      if ((error as RingkexError).code === 'UNAVAILABLE') throw error;
      cause = error;
    }
    throw failed(`the peer's first record is wrong (${this.#suspicion})`, cause);
  }

  succeed(records: Records, peer: Settings): void {
    this.#stop();
    this.#resolve(new OpenChannel(records, this.#options.settings, peer));
  }

  /** With `gracefully`, the last record that was sent still reaches the peer. */
  fail(error: unknown, gracefully = false): void {
    if (this.#over) return;
    this.#stop();
    this.#secrets?.destroy();
    if (gracefully) this.#wire.end();
    else this.#wire.drop();
    this.#reject(error);
  }

  frame(frame: Uint8Array): void {
    this.run(() => {
      if (!this.#next) throw failed('the peer sent a record out of turn');
      // Each field is read twice, so another thread must not change it.
      this.#next(frame.slice());
    });
  }

  junk(what: string): void {
    this.fail(failed(`the peer sent ${what} (not a channel of format 2?)`));
  }

  ended(cause?: unknown): void {
    const how = describeClose(cause);
    const guess = isDeliberateClose(cause) ? '' : ` (${this.#suspicion})`;
    this.fail(
      this.#wire.link.unopened || !this.#secrets
        ? new RingkexError('CLOSED', `the transport ended before the handshake${how}`, { cause })
        : failed(`the peer hung up${how}${guess}`, cause),
    );
  }

  #stop(): void {
    this.#over = true;
    clearTimeout(this.#timer);
    this.#options.signal?.removeEventListener('abort', this.#abort);
  }
}
