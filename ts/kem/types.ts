import type { Bytes } from '../check/bytes.js';

export interface PublicKey {
  readonly type: 'public';
  readonly kem: Kem;
  /** The key as its standard encodes it. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** Whether the other key has the same algorithm and the same bytes. */
  equals(other: PublicKey): boolean;
}

export interface PrivateKey {
  readonly type: 'private';
  readonly kem: Kem;
  readonly publicKey: PublicKey;
  /** The seed, or ML-KEM's expanded form if that is all the key was given. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** Wipes the key. Later use is `DESTROYED`; its public key still works. */
  destroy(): void;
  [Symbol.dispose](): void;
}

export interface KeyPair {
  publicKey: PublicKey;
  privateKey: PrivateKey;
}

export interface Encapsulation {
  ciphertext: Uint8Array<ArrayBuffer>;
  sharedSecret: Uint8Array<ArrayBuffer>;
}

/** Lengths in bytes. */
export interface KemSizes {
  readonly publicKey: number;
  readonly privateKey: number;
  readonly ciphertext: number;
  readonly sharedSecret: number;
}

/** A key encapsulation mechanism. It authenticates nobody and stops no replay. */
export interface Kem {
  readonly name: string;
  readonly sizes: KemSizes;
  generateKeyPair(): KeyPair;
  /** Checks a key and builds its state once, which makes each later `encapsulate` faster. */
  importPublicKey(bytes: Bytes): PublicKey;
  /** Takes the seed, or ML-KEM's expanded form. A seed of 64 hex digits is `INVALID_KEY`. */
  importPrivateKey(bytes: Bytes): PrivateKey;
  /** Makes a fresh shared secret, and the ciphertext that carries it to the key's owner. */
  encapsulate(publicKey: PublicKey | Bytes): Encapsulation;
  /**
   * Recovers the shared secret from a ciphertext.
   *
   * With ML-KEM and its hybrids, a ciphertext that was altered, or made for another key, does not
   * throw, unless its curve point is invalid. It yields an unrelated secret, and the mismatch
   * shows when you first decrypt with it.
   */
  decapsulate(privateKey: PrivateKey, ciphertext: Bytes): Uint8Array<ArrayBuffer>;
}
