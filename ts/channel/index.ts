/** An authenticated, forward-secret connection over a WebSocket, a socket or a pair of streams. */
import { startServer } from './accept.js';
import { startClient } from './connect.js';
import type { AcceptOptions, Channel, ConnectOptions, Transport } from './types.js';

export type {
  AcceptOptions,
  Channel,
  ChannelOptions,
  ConnectOptions,
  Message,
  NodeDuplex,
  ReceiveOptions,
  StreamPair,
  Transport,
  WebSocketLike,
} from './types.js';

/**
 * Opens a channel to the holder of `serverKey`, and takes the transport over.
 *
 * Rejects with `HANDSHAKE_FAILED`, `REFUSED`, or `CLOSED` if the transport never opened, and then
 * closes the transport. A bad argument leaves it untouched.
 */
export function connect(transport: Transport, options: ConnectOptions): Promise<Channel>;
export function connect(...args: unknown[]): Promise<Channel> {
  return startClient(args, (kem) => kem);
}

/**
 * Answers a client, and takes the transport over. Call it as soon as a WebSocket arrives: one that
 * has no listener drops its messages.
 *
 * Any stranger can make this reject, as `connect` does, so always catch that.
 */
export function accept(transport: Transport, options: AcceptOptions): Promise<Channel>;
export function accept(...args: unknown[]): Promise<Channel> {
  return startServer(args, (kem) => kem);
}
