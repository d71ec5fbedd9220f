/** A link over a WebSocket, or anything of its shape, such as an RTCDataChannel. */
import { tryBytes } from '../../check/bytes.js';
import type { OwnBytes } from '../../concat.js';
import { RESOLVED } from '../promises.js';
import { quoteText } from '../text.js';
import type { WebSocketLike } from '../types.js';
import { CAPACITY_BYTES, type Link, type LinkListener, piecesOf } from './link.js';

/** What the `ws` package adds. */
interface Extras {
  resume?(): void;
  terminate?(): void;
}

type SocketEvent = { data?: unknown; error?: unknown; code?: unknown; reason?: unknown };

/** How a WebSocket was closed. It becomes the `cause` of the channel's error. */
export interface SocketClose {
  readonly code: number;
  readonly reason: string;
}

function isSocketClose(cause: unknown): cause is SocketClose {
  const { code, reason } = Object(cause);
  return typeof code === 'number' && typeof reason === 'string';
}

/** What to add to the message of an error that has this cause. */
export const describeClose = (cause: unknown): string =>
  isSocketClose(cause)
    ? `, with code ${cause.code}${cause.reason && ` and reason ${quoteText(cause.reason)}`}`
    : '';

/** Whether the peer's program chose how to close. A channel's own hang-up shows as 1000, 1005 or 1006. */
export const isDeliberateClose = (cause: unknown): boolean =>
  isSocketClose(cause) && (!!cause.reason || ![1000, 1005, 1006].includes(cause.code));

/**
 * No event says that a WebSocket has room again, and a hidden page's timers are slow. So a page's
 * socket may hold more than a server's window, and an upload waits only for credit.
 */
const PAGE_CAPACITY_BYTES = 2 ** 22;

/**
 * Credit may allow 16 MiB at once, which is where Chromium's data channel throws, and Bun's socket
 * drops messages. What is beyond this waits here instead.
 */
const MOST_IN_SOCKET_BYTES = 12 * 2 ** 20;

/** A socket that stays full is asked less and less often. */
const LONGEST_POLL_MS = 64;

export class WebSocketLink implements Link {
  unopened: boolean;
  readonly capacity: number;
  readonly #socket: WebSocketLike & Extras;
  readonly #listener: LinkListener;
  /** What the socket has not been given yet, because it is connecting or very full. */
  #held: OwnBytes[] = [];
  #heldBytes = 0;
  #ending = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pollMs = 1;

  constructor(socket: WebSocketLike & Extras, listener: LinkListener) {
    this.#socket = socket;
    this.#listener = listener;
    this.unopened = !this.#isIn(1, 'open');
    this.capacity = socket.terminate ? CAPACITY_BYTES : PAGE_CAPACITY_BYTES;
    // A Blob could not be read at once. A Buffer can, and saves `ws` a copy.
    if (socket.binaryType !== 'nodebuffer') socket.binaryType = 'arraybuffer';
    const on = (type: 'open' | 'message' | 'error' | 'close', use: (event: SocketEvent) => void) =>
      socket.addEventListener(type, use as (event: unknown) => void);
    on('message', ({ data }) => listener.data(tryBytes(data)));
    // This listener stays for good: without one, `ws` throws its errors.
    on('error', (event) => listener.ended(event?.error));
    on('close', ({ code, reason = '' } = {}) => {
      listener.ended(typeof code === 'number' ? { code, reason: String(reason) } : undefined);
    });
    if (this.#isIn(0, 'connecting')) {
      on('open', () => {
        this.unopened = false;
        this.#sendHeld();
      });
    } else if (this.unopened) {
      void RESOLVED.then(() => listener.ended());
    } else {
      // The caller may have paused the socket, so as to lose nothing before now.
      socket.resume?.();
    }
  }

  /** A socket that is not open sends nothing, so it counts as full. */
  get buffered(): number {
    return this.#isIn(1, 'open') ? this.#inSocket + this.#heldBytes : Infinity;
  }

  write(chunks: OwnBytes[]): void {
    for (const chunk of chunks) {
      for (const piece of piecesOf(chunk)) this.#held.push(piece);
      this.#heldBytes += chunk.length;
    }
    this.#sendHeld();
  }

  poll(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#pollMs = Math.min(2 * this.#pollMs, LONGEST_POLL_MS);
      this.#sendHeld();
      this.#listener.drained();
      if (this.#timer === undefined) this.#pollMs = 1;
    }, this.#pollMs);
  }

  end(): void {
    this.#ending = true;
    this.#sendHeld();
  }

  drop(): void {
    this.#close(true);
  }

  get #inSocket(): number {
    return this.#socket.bufferedAmount ?? 0;
  }

  #sendHeld(): void {
    // A closing socket drops what it is given. Its last messages, and its end, are still to come.
    const isOpen = this.#isIn(1, 'open');
    try {
      while (isOpen && this.#held.length && this.#inSocket < MOST_IN_SOCKET_BYTES) {
        const piece = this.#held.shift()!;
        this.#heldBytes -= piece.length;
        this.#socket.send(piece);
      }
    } catch (cause) {
      return this.#listener.ended(cause);
    }
    if (isOpen && this.#held.length) this.poll();
    else if (this.#ending) this.#close(false);
  }

  #close(abruptly: boolean): void {
    const socket = this.#socket;
    this.#held = [];
    clearTimeout(this.#timer);
    try {
      if (abruptly && socket.terminate) socket.terminate();
      else socket.close();
    } catch {
      // Some runtimes refuse to close a socket twice.
    }
  }

  /** A WebSocket numbers its states, and a data channel names them. */
  #isIn(number: number, name: string): boolean {
    const { readyState } = this.#socket;
    return readyState === number || readyState === name;
  }
}
