import type { Bytes } from '../check/bytes.js';

type Hkdf = 'HKDF-SHA256' | 'HKDF-SHA384' | 'HKDF-SHA512';
type BuiltInAead = 'AES-128-GCM' | 'AES-256-GCM' | 'ChaCha20-Poly1305';

/** A cipher of your own. Its methods may return promises, except to `sealSync` and `openSync`. */
export interface Aead {
  /** Its number in IANA's HPKE registry. */
  readonly id: number;
  /** Nk, in bytes. */
  readonly keySize: number;
  /** Nn, in bytes. */
  readonly nonceSize: number;
  /** Returns the ciphertext with its tag. */
  seal(
    key: Uint8Array<ArrayBuffer>,
    nonce: Uint8Array<ArrayBuffer>,
    plaintext: Uint8Array<ArrayBuffer>,
    aad: Uint8Array<ArrayBuffer>,
  ): Bytes | Promise<Bytes>;
  /** Returns the plaintext, or throws if the tag is wrong. */
  open(
    key: Uint8Array<ArrayBuffer>,
    nonce: Uint8Array<ArrayBuffer>,
    ciphertext: Uint8Array<ArrayBuffer>,
    aad: Uint8Array<ArrayBuffer>,
  ): Bytes | Promise<Bytes>;
}

/** Both sides must give the same options. None of them travels with the message. */
export interface Options {
  /** Names the application and purpose, so that a message opens for no other. */
  info?: Bytes | undefined;
  /** A pre-shared key of 32 or more random bytes. Needs `pskId`. */
  psk?: Bytes | undefined;
  pskId?: Bytes | undefined;
  /** By default, HKDF-SHA256. */
  kdf?: Hkdf | 'SHAKE128' | 'SHAKE256' | 'TurboSHAKE128' | 'TurboSHAKE256' | undefined;
  /** By default, AES-256-GCM. */
  aead?: BuiltInAead | 'export-only' | Aead | undefined;
}

export interface SealOptions extends Options {
  /** Data that is authenticated with the message, but neither encrypted nor sent. */
  aad?: Bytes | undefined;
}

interface Endpoint {
  /** Derives a secret that only the two ends can. Each `context` gives an independent one. */
  export(context: Bytes, length: number): Promise<Uint8Array<ArrayBuffer>>;
  /** Wipes the secrets, once the calls under way have finished. Later use is `DESTROYED`. */
  destroy(): void;
}

export interface Sender extends Endpoint {
  /** What `createRecipient` needs. Send it ahead of the messages. */
  readonly enc: Uint8Array<ArrayBuffer>;
  /** Calls may overlap. Messages are numbered, and their promises settle, in the order of the calls. */
  seal(plaintext: Bytes, aad?: Bytes): Promise<Uint8Array<ArrayBuffer>>;
}

export interface Recipient extends Endpoint {
  /** Opens messages in the order in which they were sealed. A failure changes nothing. */
  open(ciphertext: Bytes, aad?: Bytes): Promise<Uint8Array<ArrayBuffer>>;
}

/** Both sides must give the same options. */
export interface RequestOptions {
  /**
   * Names the application, so that a request opens for no other. By default, `'ringkex'`.
   * `'message/bhttp'` gives the bytes of Oblivious HTTP.
   */
  label?: string | undefined;
  /** By default, HKDF-SHA256. */
  kdf?: Hkdf | undefined;
  /** By default, AES-256-GCM. */
  aead?: BuiltInAead | undefined;
}

export interface SealRequestOptions extends RequestOptions {
  /** From 0, the default, to 255. Other servers may choose their key by it; `openRequest` does not. */
  keyId?: number | undefined;
}

export interface SealedRequest {
  /** The bytes to send. */
  readonly sealed: Uint8Array<ArrayBuffer>;
  /** Opens the response to this request. It succeeds once, and a failure changes nothing. */
  readonly openResponse: (sealed: Bytes) => Promise<Uint8Array<ArrayBuffer>>;
  /** Wipes the secret, if no response will be opened. Later use is `DESTROYED`. */
  readonly destroy: () => void;
}

export interface OpenedRequest {
  readonly plaintext: Uint8Array<ArrayBuffer>;
  /** Seals the response, which only the request's sender can open. It succeeds once. */
  readonly sealResponse: (plaintext: Bytes) => Promise<Uint8Array<ArrayBuffer>>;
  /** Wipes the secret, if no response will be sealed. Later use is `DESTROYED`. */
  readonly destroy: () => void;
}
