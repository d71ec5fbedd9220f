import type { Bytes } from '../check/bytes.js';
import type { PrivateKey, PublicKey } from '../kem/types.js';

export type Message = Uint8Array<ArrayBuffer> | string;

/** The browser's WebSocket, Node's or the `ws` package's, open or still connecting. */
export interface WebSocketLike {
  readonly readyState: number;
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
      read(): Promise<{ done: boolean; value?: Uint8Array | undefined }>;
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

export type Transport = WebSocketLike | StreamPair;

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
  /** The longest message to receive: 16 MiB by default, and at most 1 GiB. */
  maxMessageBytes?: number | undefined;
  /** How long the handshake may take, `authorize` included: 10 seconds by default. */
  timeoutMs?: number | undefined;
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

/** Leaving a `for await` loop over it, by any way, closes it and drops what is still to come. */
export interface Channel extends AsyncIterable<Message> {
  /** The key that the peer has proved it holds; undefined for an anonymous client. */
  readonly peerKey: PublicKey | undefined;
  /** The handshake hash: equal on both sides, and not secret. */
  readonly id: Uint8Array<ArrayBuffer>;
  /** Sends up to 1 GiB, in the order of calls. Resolves once the transport has room, not on delivery. */
  send(message: Bytes | string): Promise<void>;
  /** The next whole message, or undefined after the peer's close. */
  receive(): Promise<Message | undefined>;
  /**
   * Ends this side's sending. It can still receive, and the transport closes once both have.
   * Rejects if the channel has failed.
   */
  close(): Promise<void>;
}
