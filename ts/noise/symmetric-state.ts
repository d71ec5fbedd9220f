/** Noise's SymmetricState. One array holds all its secrets, and later the two transport keys. */
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes, fromText } from '../concat.js';
import {
  NOISE_BLOCK_BYTES,
  NOISE_CHAINING_KEY_AT,
  NOISE_HASH_AT,
  NOISE_KEY_AT,
  NOISE_SYMMETRIC_BYTES,
  NOISE_TAG_BYTES,
  STEP_MIX_HASH,
  STEP_MIX_KEY,
  STEP_MIX_KEY_AND_HASH,
  STEP_SPLIT,
} from '../generated/noise.facts.js';
import { type Cipher, CipherState } from './cipher-state.js';
import { core } from './core.js';

/** A cache of initial states by protocol name. All have the same public prologue and known keys. */
export type Starts = Map<string, Uint8Array>;

export class SymmetricState {
  readonly #cipher: Cipher;
  readonly #bytes = new Uint8Array(NOISE_SYMMETRIC_BYTES);
  readonly #hash = this.#blockAt(NOISE_HASH_AT);
  /** Absent until the first secret is mixed in. */
  #current: CipherState | undefined;
  #destroyed = false;

  /** A public key is empty unless both sides know it beforehand. */
  constructor(
    cipher: Cipher,
    name: string,
    prologue: Uint8Array,
    initiatorKey: Uint8Array,
    responderKey: Uint8Array,
    starts?: Starts,
  ) {
    this.#cipher = cipher;
    const start = starts?.get(name);
    if (start) {
      this.#bytes.set(start);
    } else {
      core().noiseStart(this.#bytes, fromText(name), prologue, initiatorKey, responderKey);
      starts?.set(name, this.#bytes.slice());
    }
  }

  /** MixHash. Every field goes through this or `mix`, as it was sent. */
  absorb(field: Uint8Array): void {
    this.#step(STEP_MIX_HASH, field, EMPTY);
  }

  /** MixHash of a KEM's field, then MixKey of its secret, or with `alsoHash` MixKeyAndHash. */
  mix(field: Uint8Array, sharedSecret: Uint8Array, alsoHash: boolean): void {
    this.#step(alsoHash ? STEP_MIX_KEY_AND_HASH : STEP_MIX_KEY, field, sharedSecret);
    this.#current = this.#keyAt(NOISE_KEY_AT);
  }

  /** The field that carries `plaintext`: itself, while there is no key. */
  encrypt(plaintext: Uint8Array): Uint8Array {
    return this.#current?.seal(plaintext, this.#hash) ?? plaintext;
  }

  decrypt(field: Uint8Array): Uint8Array {
    if (!this.#current) return field;
    const plaintext = new Uint8Array(field.length - NOISE_TAG_BYTES);
    if (this.#current.open(plaintext, field, this.#hash)) return plaintext;
    throw new RingkexError('DECRYPTION_FAILED', 'a tag is wrong');
  }

  /** The initiator's sending key, the responder's, and the hash. The keys overwrite the secrets. */
  split(): [CipherState, CipherState, OwnBytes] {
    this.#step(STEP_SPLIT, EMPTY, EMPTY);
    return [this.#keyAt(NOISE_CHAINING_KEY_AT), this.#keyAt(NOISE_KEY_AT), this.#hash.slice()];
  }

  destroy(): void {
    this.#destroyed = true;
    this.#bytes.fill(0);
  }

  #step(step: number, field: Uint8Array, sharedSecret: Uint8Array): void {
    core().noiseStep(step, this.#live(this.#bytes), field, sharedSecret);
  }

  #blockAt(at: number): OwnBytes {
    return this.#bytes.subarray(at, at + NOISE_BLOCK_BYTES);
  }

  #keyAt(at: number): CipherState {
    const key = this.#blockAt(at);
    return new CipherState(this.#cipher, () => this.#live(key));
  }

  /** Nothing is ever encrypted under the zeros that a wipe leaves. */
  #live(secret: Uint8Array): Uint8Array {
    if (!this.#destroyed) return secret;
    throw new RingkexError('DESTROYED', 'this Noise key has been destroyed');
  }
}
