import type { Bytes } from '../check/bytes.js';
import type { Kem, PrivateKey, PublicKey } from '../kem/types.js';

/**
 * The first letter is about the initiator's static key, and the second about the responder's:
 * N has none, K is known beforehand, X is sent, and I is sent in the first message.
 */
export type PatternName = 'pqNN' | 'pqNK' | 'pqKK' | 'pqIK' | 'pqXK' | 'pqXX';

export type Role = 'initiator' | 'responder';

export type CipherName = 'ChaChaPoly' | 'AESGCM';

export interface HandshakeOptions {
  pattern: PatternName;
  role: Role;
  /** `xwing`, `mlkem512`, `mlkem768` or `mlkem1024`. */
  kem: Kem;
  /** 'ChaChaPoly' by default. */
  cipher?: CipherName | undefined;
  /** Bytes that both sides must agree on, which are never sent. At most 1 MiB. */
  prologue?: Bytes | undefined;
  /** This side's static key, if the pattern gives it one. */
  key?: PrivateKey | undefined;
  /** The peer's static key, if the pattern has it known beforehand. */
  peerKey?: PublicKey | undefined;
  /**
   * Required if the pattern sends the peer's static key. Only `true` accepts it. The peer has not
   * yet proved that it holds the key, so decide here, and act later.
   */
  acceptPeer?: ((key: PublicKey) => boolean) | undefined;
}

export interface Handshake {
  /** Whether every message has been written or read, so that `finish` comes next. */
  readonly done: boolean;
  /** The next message. Early payloads are less protected than transport messages, or not at all. */
  write(payload?: Bytes): Uint8Array<ArrayBuffer>;
  /**
   * Takes the peer's next message, and returns its payload.
   *
   * @throws {RingkexError} `HANDSHAKE_FAILED`, or `REFUSED` from `acceptPeer`. Both are final.
   */
  read(message: Bytes): Uint8Array<ArrayBuffer>;
  /** Returns the transport, which now owns the keys. It can be called only once. */
  finish(): NoiseTransport;
  /** Wipes a handshake that will not be finished. */
  destroy(): void;
  [Symbol.dispose](): void;
}

export interface NoiseTransport {
  /** The handshake hash: equal on both sides, and not secret. */
  readonly hash: Uint8Array<ArrayBuffer>;
  /** The peer's static key. A responder has proof of it only once `decrypt` has succeeded. */
  readonly peerKey: PublicKey | undefined;
  /** Takes at most 65,519 bytes, and adds 16. */
  encrypt(plaintext: Bytes): Uint8Array<ArrayBuffer>;
  /**
   * Messages open only in order.
   *
   * @throws {RingkexError} `DECRYPTION_FAILED`, after which the same message is still expected.
   */
  decrypt(message: Bytes): Uint8Array<ArrayBuffer>;
  /** Nothing on the wire signals this: the peer must call `rekeyReceive` at the same message. */
  rekeySend(): void;
  rekeyReceive(): void;
  /** Wipes the keys. Later use is `DESTROYED`. */
  destroy(): void;
  [Symbol.dispose](): void;
}
