/** Noise's CipherState: a key, and the counter that makes each nonce. */
import { sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes, wipeAfter } from '../concat.js';
import { NOISE_MAX_MESSAGE_BYTES, NOISE_TAG_BYTES } from '../generated/noise.facts.js';
import type { NoiseOperations } from '../generated/noise.js';
import type { CipherName } from './types.js';

/** Seals or opens in the core: see CIPHER_PARAMS in core-c/ops/noise.mjs. */
export type CipherOperation = NoiseOperations['noiseChacha'];

export interface Cipher {
  readonly name: CipherName;
  /** Call this for every message, as the calls decide when the module's known-answer check runs. */
  operation(): CipherOperation;
}

export const MAX_PAYLOAD_BYTES = NOISE_MAX_MESSAGE_BYTES - NOISE_TAG_BYTES;

/** The core takes the counter as two words. */
const WORD = 2 ** 32;

export class CipherState {
  counter = 0;
  readonly #cipher: Cipher;
  readonly #key: () => Uint8Array;

  /** `key` returns the key, uncopied, and throws once it has been wiped. */
  constructor(cipher: Cipher, key: () => Uint8Array) {
    this.#cipher = cipher;
    this.#key = key;
  }

  seal(plaintext: Uint8Array, associated: Uint8Array = EMPTY): OwnBytes {
    const length = sizeOf(plaintext);
    const message = new Uint8Array(length + NOISE_TAG_BYTES);
    this.#run(0, length, associated, message, plaintext);
    return message;
  }

  /** Fills `message`, which is a tag longer than `plaintext`. */
  sealInto(message: Uint8Array, plaintext: Uint8Array): void {
    this.#run(0, plaintext.length, EMPTY, message, plaintext);
  }

  /** Fills `plaintext`, which is a tag shorter than `message`. False if that is not authentic. */
  open(plaintext: Uint8Array, message: Uint8Array, associated: Uint8Array = EMPTY): boolean {
    return this.#run(1, plaintext.length, associated, plaintext, message);
  }

  /** Noise's Rekey: the new key is zeros, encrypted with the nonce 2^64 - 1. The counter is not reset. */
  rekey(): void {
    const key = this.#key();
    const { length } = key;
    wipeAfter(new Uint8Array(length + NOISE_TAG_BYTES), (next) => {
      const zeros = new Uint8Array(length);
      this.#cipher.operation()(0, WORD - 1, WORD - 1, length, key, EMPTY, next, zeros);
      key.set(next.subarray(0, length));
    });
  }

  #run(
    opening: number,
    length: number,
    associated: Uint8Array,
    result: Uint8Array,
    given: Uint8Array,
  ): boolean {
    const { counter } = this;
    // From 2^53, adding 1 no longer changes a number, so a nonce would be used again.
    if (counter >= 2 ** 53) throw new RingkexError('LIMIT_EXCEEDED', 'at most 2^53 messages');
    const [high, low] = [Math.floor(counter / WORD), counter % WORD];
    const operation = this.#cipher.operation();
    if (operation(opening, high, low, length, this.#key(), associated, result, given)) return false;
    this.counter++;
    return true;
  }
}
