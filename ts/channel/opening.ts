/** What the two sides of a handshake share: the link, the deadline, and the one way to fail. */
import { RingkexError } from '../check/errors.js';
import type { OwnBytes } from '../concat.js';
import type { PublicKey } from '../kem/types.js';
import { chaChaPoly } from '../noise/core.js';
import { HandshakeState, type Setup } from '../noise/handshake-state.js';
import type { Starts } from '../noise/symmetric-state.js';
import { openChannel } from './channel.js';
import type { Link, Listener } from './link.js';
import { FORMAT, type Settings, wrongType } from './options.js';
import { Records } from './records.js';
import { streamLink } from './streams.js';
import type { Channel, StreamPair, WebSocketLike } from './types.js';
import { webSocketLink } from './websocket.js';

/** Above the longest handshake message, which has 4,736 bytes: pqIK's first, with ML-KEM-1024. */
const MAX_FRAME_BYTES = 8192;

/** With no `context`, which may be secret, every handshake starts by hashing the same public bytes. */
const startsByKey = /* @__PURE__ */ new WeakMap<PublicKey, Starts>();

const startsOf = (serverKey: PublicKey): Starts =>
  startsByKey.get(serverKey) ?? startsByKey.set(serverKey, new Map()).get(serverKey)!;

export function failed(reason: string, cause?: unknown): RingkexError {
  return new RingkexError('HANDSHAKE_FAILED', `the handshake failed: ${reason}`, { cause });
}

function linkTo(transport: unknown): Link {
  const { send, addEventListener, readyState, readable, writable } = Object(transport);
  if (send && addEventListener && typeof readyState === 'number') {
    return webSocketLink(transport as WebSocketLike);
  }
  if (readable?.getReader && writable?.getWriter) return streamLink(transport as StreamPair);
  return wrongType('the transport', 'a WebSocket or { readable, writable }', transport);
}

/**
 * Each step runs at once, in the call that brings its frame, as the next frame may be right behind.
 * For the same reason a step says what comes next before it writes.
 */
export class Opening implements Listener {
  limit = MAX_FRAME_BYTES;
  readonly link: Link;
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
  readonly #settings: Settings;
  readonly #resolve: (channel: Channel) => void;
  readonly #reject: (error: unknown) => void;
  readonly #abort = (): void => this.fail(failed('it was aborted', this.#settings.signal!.reason));

  /** Takes the transport over, and runs `first` with this. */
  constructor(
    transport: unknown,
    settings: Settings,
    resolve: (channel: Channel) => void,
    reject: (error: unknown) => void,
    first: (opening: Opening) => void,
  ) {
    const { timeoutMs, signal } = settings;
    this.#settings = settings;
    this.#resolve = resolve;
    this.#reject = reject;
    this.link = linkTo(transport);
    this.link.listener = this;
    this.#timer = setTimeout(() => {
      this.fail(
        this.link.unopened
          ? new RingkexError('CLOSED', `the transport did not open in ${timeoutMs} ms`)
          : failed(`it took over ${timeoutMs} ms (${this.#silence})`),
      );
    }, timeoutMs);
    signal?.addEventListener('abort', this.#abort);
    if (signal?.aborted) this.#abort();
    this.run(() => first(this));
    // The caller may have paused the socket, so as to lose nothing before now.
    this.link.hold(false);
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
    const { prologue } = this.#settings;
    const starts =
      prologue === FORMAT ? startsOf(setup.peerKey ?? setup.key!.publicKey) : undefined;
    this.#secrets?.destroy();
    return (this.#secrets = new HandshakeState({ ...setup, cipher: chaChaPoly, prologue, starts }));
  }

  recordsOf(handshake: HandshakeState): Records {
    return (this.#secrets = new Records(handshake.finish(), this.#settings.maxMessageBytes));
  }

  /** The type of a record that must be one of `types`. */
  openRecord(records: Records, frame: Uint8Array, types: number[]): number {
    let cause: unknown;
    try {
      const type = records.open(frame) as number;
      if (types.includes(type)) return type;
    } catch (error) {
      if ((error as RingkexError).code === 'UNAVAILABLE') throw error;
      cause = error;
    }
    throw failed(`the peer's first record is wrong (${this.#suspicion})`, cause);
  }

  succeed(records: Records): void {
    this.#stop();
    this.#resolve(openChannel(this.link, records));
  }

  /** `farewell` is a last record, which must still reach the peer. */
  fail(error: unknown, farewell?: OwnBytes[]): void {
    if (this.#over) return;
    this.#stop();
    this.#secrets?.destroy();
    if (farewell) this.link.write(farewell);
    this.link.close(!farewell);
    this.#reject(error);
  }

  frame(frame: Uint8Array | undefined): void {
    this.run(() => {
      if (!frame || !this.#next) throw failed('the peer sent something else (not a channel?)');
      // Each field is read twice, so another thread must not change it.
      this.#next(frame.slice());
    });
  }

  end(cause?: unknown): void {
    this.fail(
      this.link.unopened || !this.#secrets
        ? new RingkexError('CLOSED', 'the transport ended before the handshake', { cause })
        : failed(`the peer hung up (${this.#suspicion})`, cause),
    );
  }

  #stop(): void {
    this.#over = true;
    clearTimeout(this.#timer);
    this.#settings.signal?.removeEventListener('abort', this.#abort);
  }
}
