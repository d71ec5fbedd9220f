import type { Bytes } from '../check/bytes.js';
import type { PrivateKey, PublicKey } from '../kem/types.js';

// These merge with the DOM's or Node's, and let a program that has neither compile.
/* eslint-disable @typescript-eslint/no-empty-object-type, @typescript-eslint/no-explicit-any, @typescript-eslint/no-unused-vars */
declare global {
  interface ReadableStream<R = any> {}
  interface WritableStream<W = any> {}
}
/* eslint-enable */

export type Message = Uint8Array<ArrayBuffer> | string;

/** The browser's WebSocket, Node's or the `ws` package's, or an RTCDataChannel. It may be connecting. */
export interface WebSocketLike {
  readonly readyState: number | string;
  readonly bufferedAmount?: number;
  binaryType?: string;
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
  addEventListener(
    type: 'open' | 'message' | 'error' | 'close',
    listener: (event: unknown) => void,
  ): void;
}

/** What is used of a `ReadableStream` and a `WritableStream` of bytes: the DOM's, or Node's. */
export interface StreamPair {
  readonly readable: {
    readonly locked: boolean;
    getReader(): {
      read(): Promise<{ done: boolean; value?: Uint8Array | ArrayBuffer | string | undefined }>;
      cancel(): Promise<void>;
    };
  };
  readonly writable: {
    readonly locked: boolean;
    getWriter(): {
      readonly closed: Promise<unknown>;
      write(chunk: Uint8Array<ArrayBuffer>): Promise<void>;
      close(): Promise<void>;
      abort(): Promise<void>;
    };
  };
}

/** What is used of one of Node's `Duplex` streams, such as a `net.Socket`. */
export interface NodeDuplex {
  readonly destroyed: boolean;
  on(event: 'data' | 'end' | 'close' | 'error', listener: (value?: unknown) => void): unknown;
  write(chunk: Uint8Array, callback?: (error?: unknown) => void): unknown;
  cork(): void;
  uncork(): void;
  resume(): unknown;
  end(): unknown;
  destroy(): unknown;
}

export type Transport = WebSocketLike | NodeDuplex | StreamPair;

/** What is used of an `AbortSignal`, so that these types need neither the DOM's nor Node's. */
export interface SignalLike {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface ChannelOptions {
  /** Names the application or protocol. Both sides must give the same, and it is never sent. */
  context?: Bytes | string | undefined;
  /** The longest message to receive: by default 4 MiB in `accept` and 16 MiB in `connect`, and at most 1 GiB. */
  maxMessageBytes?: number | undefined;
  /** How long the handshake may take, `authorize` included: 10 seconds by default. */
  timeoutMs?: number | undefined;
  /**
   * How long a peer may answer nothing before the channel fails: 60 seconds by default, at least
   * 100 ms, or `Infinity`. A live peer answers by itself, even while its program is idle.
   */
  idleTimeoutMs?: number | undefined;
  /** Aborts the handshake. It has no effect on an open channel. */
  signal?: SignalLike | undefined;
}

export interface ConnectOptions extends ChannelOptions {
  serverKey: PublicKey;
  /** The client's own key, for a server that has `authorize`. */
  key?: PrivateKey | undefined;
}

export interface AcceptOptions extends ChannelOptions {
  /** The server's key, or up to 8 while one is being replaced. They are tried in order. */
  key: PrivateKey | readonly PrivateKey[];
  /** Requires a client key. It sees only a proved one, and only `true` admits it. */
  authorize?: ((clientKey: PublicKey) => boolean | Promise<boolean>) | undefined;
}

export interface ReceiveOptions {
  /** Stops the wait. The call then rejects with the signal's reason, and no message is lost. */
  signal?: SignalLike | undefined;
}

/**
 * A `for await` loop that runs to the peer's end closes this side, unless `writable` is locked. One
 * that is left early aborts the channel, unless `close` was called first and no message is lost.
 */
export interface Channel extends AsyncIterable<Message> {
  /** The key that the peer has proved it holds; undefined for an anonymous client. */
  readonly peerKey: PublicKey | undefined;
  /** The handshake hash: equal on both sides, and not secret. */
  readonly id: Uint8Array<ArrayBuffer>;
  /** The longest message that the peer takes. Sending a longer one aborts the channel. */
  readonly peerMaxMessageBytes: number;
  /**
   * Resolves once both sides have closed, and every message has arrived. Rejects with the channel's
   * failure, but is never an unhandled rejection.
   */
  readonly closed: Promise<void>;
  /** The messages as a stream. Its end does not close this side. Cancelling it aborts the channel. */
  readonly readable: ReadableStream<Message>;
  /**
   * Each chunk is a message, but bytes beyond `peerMaxMessageBytes` go on in further messages.
   * Closing it is `close()`, and aborting it is `abort()`.
   */
  readonly writable: WritableStream<Bytes | string>;
  /**
   * Sends in the order of calls, and the array can be reused at once. Resolves when the peer's
   * credit and the transport have room for the message, not on delivery.
   */
  send(message: Bytes | string): Promise<void>;
  /** The next whole message, or undefined after the peer's close. */
  receive(options?: ReceiveOptions): Promise<Message | undefined>;
  /**
   * Ends this side's sending, after the messages that wait. It can still receive. Resolves once the
   * transport has the close. It rejects if the channel has failed, unless the transport merely ended
   * after the peer's close and every `send` resolved. Only `closed` proves delivery.
   */
  close(): Promise<void>;
  /**
   * Gives up, and drops the messages that wait. Both sides get `ABORTED`, and the peer's error has
   * the first 256 bytes of the text as its `reason`. It does nothing once the channel has ended.
   */
  abort(reason?: string): void;
}
