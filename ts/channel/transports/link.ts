/** What the channel needs of a transport: a stream of bytes in each direction. */
import type { OwnBytes } from '../../concat.js';

export interface LinkListener {
  /** The next bytes, which are valid only during the call. Undefined stands for text. */
  data(chunk: Uint8Array | undefined): void;
  /** The transport may have sent some of what it held. */
  drained(): void;
  /** The transport has ended or failed. A WebSocket's cause may be a `SocketClose`. */
  ended(cause?: unknown): void;
}

export interface Link {
  /** True while the transport is known not to have opened. */
  readonly unopened: boolean;
  /** How many of the written bytes the transport has yet to send. */
  readonly buffered: number;
  /** The transport is full while it holds more than this. */
  readonly capacity: number;
  /** Takes the arrays over. */
  write(chunks: OwnBytes[]): void;
  /** Asks for a call of `drained`, on a transport that has no such event of its own. */
  poll?(): void;
  /** Closes the writing, after what is buffered. `ended` is called once the peer has ended too. */
  end(): void;
  /** Destroys the transport at once. */
  drop(): void;
}

/** Four full frames. */
export const CAPACITY_BYTES = 2 ** 18;

/** The most to put in one message of a transport. Common gateways pass no more. */
export const PIECE_BYTES = 2 ** 15;

/** Views of the chunk that each fit one message. */
export function piecesOf(chunk: OwnBytes): OwnBytes[] {
  if (chunk.length <= PIECE_BYTES) return [chunk];
  const pieces = [];
  for (let at = 0; at < chunk.length;) pieces.push(chunk.subarray(at, (at += PIECE_BYTES)));
  return pieces;
}

/** Whether this is Node's error for a connection that was never made, such as ECONNREFUSED. */
export function isConnectError(cause: unknown): boolean {
  const { code } = Object(cause);
  return typeof code === 'string' && !/RESET|PIPE|ABORT|STREAM|STATE/.test(code);
}
