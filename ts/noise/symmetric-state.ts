/** Noise's SymmetricState. One array holds all its secrets, and later the two transport keys. */
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, fromText } from '../concat.js';
import {
  NOISE_BLOCK_BYTES,
  NOISE_CHAINING_KEY_AT,
  NOISE_HASH_AT,
  NOISE_KEY_AT,
  NOISE_SYMMETRIC_BYTES,
  NOISE_TAG_BYTES,
} from '../generated/noise.facts.js';
import { type Cipher, CipherState } from './cipher-state.js';
import { core } from './core.js';

export class SymmetricState {
  readonly #bytes = new Uint8Array(NOISE_SYMMETRIC_BYTES);
  readonly hash: Uint8Array = this.#blockAt(NOISE_HASH_AT);
  /** Absent until the first secret is mixed in. */
  #current: CipherState | undefined;
  #destroyed = false;

  /** A public key is empty unless both sides know it beforehand. */
  constructor(
    private readonly cipher: Cipher,
    name: string,
    prologue: Uint8Array,
    initiatorKey: Uint8Array,
    responderKey: Uint8Array,
  ) {
    core().noiseStart(this.#bytes, fromText(name), prologue, initiatorKey, responderKey);
  }

  /** MixHash. Every field goes through this or `mix`, as it was sent. */
  absorb(field: Uint8Array): void {
    core().noiseAbsorb(this.#live(this.#bytes), field);
  }

  /** MixHash of a KEM's field, then MixKey of its secret, or with `alsoHash` MixKeyAndHash. */
  mix(field: Uint8Array, sharedSecret: Uint8Array, alsoHash: boolean): void {
    core().noiseMix(Number(alsoHash), this.#live(this.#bytes), field, sharedSecret);
    this.#current = this.#keyAt(NOISE_KEY_AT);
  }

  /** The field that carries `plaintext`: itself, while there is no key. */
  encrypt(plaintext: Uint8Array): Uint8Array {
    return this.#current?.seal(plaintext, this.hash) ?? plaintext;
  }

  decrypt(field: Uint8Array): OwnBytes {
    if (!this.#current) return field.slice();
    const plaintext = new Uint8Array(field.length - NOISE_TAG_BYTES);
    if (this.#current.open(plaintext, field, this.hash)) return plaintext;
    throw new RingkexError('DECRYPTION_FAILED', 'a tag is wrong');
  }

  /** The initiator's sending key and the responder's, which overwrite the handshake's secrets. */
  split(): [CipherState, CipherState] {
    core().noiseSplit(this.#live(this.#bytes));
    this.#current = undefined;
    return [this.#keyAt(NOISE_CHAINING_KEY_AT), this.#keyAt(NOISE_KEY_AT)];
  }

  destroy(): void {
    this.#destroyed = true;
    this.#bytes.fill(0);
  }

  #blockAt(at: number): Uint8Array {
    return this.#bytes.subarray(at, at + NOISE_BLOCK_BYTES);
  }

  #keyAt(at: number): CipherState {
    const key = this.#blockAt(at);
    return new CipherState(this.cipher, () => this.#live(key));
  }

  /** Nothing is ever encrypted under the zeros that a wipe leaves. */
  #live(secret: Uint8Array): Uint8Array {
    if (!this.#destroyed) return secret;
    throw new RingkexError('DESTROYED', 'these Noise keys have been destroyed');
  }
}
