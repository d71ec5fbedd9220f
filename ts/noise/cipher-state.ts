/** Noise's CipherState: a key, and the counter that makes each nonce. */
import { sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import type { OwnBytes } from '../concat.js';
import { NOISE_MAX_MESSAGE_BYTES, NOISE_TAG_BYTES } from '../generated/noise.facts.js';
import type { NoiseOperations } from '../generated/noise.js';
import type { CipherName } from './types.js';

/** A cipher's operations in the core. */
export interface Cipher {
  readonly name: CipherName;
  readonly seal: NoiseOperations['noiseChachaSeal'];
  readonly open: NoiseOperations['noiseChachaOpen'];
  readonly rekey: NoiseOperations['noiseChachaRekey'];
}

export const EMPTY: OwnBytes = /* @__PURE__ */ new Uint8Array();

export const MAX_PAYLOAD_BYTES = NOISE_MAX_MESSAGE_BYTES - NOISE_TAG_BYTES;

/** The core takes the counter as two words. */
const WORD = 2 ** 32;

export class CipherState {
  counter = 0;

  /** `key` lends the key for one call, and throws once it has been wiped. */
  constructor(
    private readonly cipher: Cipher,
    private readonly key: () => Uint8Array,
  ) {}

  seal(plaintext: Uint8Array, associated: Uint8Array = EMPTY): OwnBytes {
    const length = sizeOf(plaintext);
    const message = new Uint8Array(length + NOISE_TAG_BYTES);
    this.#run(this.cipher.seal, length, associated, message, plaintext);
    return message;
  }

  /** Fills `plaintext`, which is a tag shorter than `message`. False if that is not authentic. */
  open(plaintext: Uint8Array, message: Uint8Array, associated: Uint8Array = EMPTY): boolean {
    return this.#run(this.cipher.open, plaintext.length, associated, plaintext, message);
  }

  /** The counter goes on from where it was. */
  rekey(): void {
    this.cipher.rekey(this.key());
  }

  #run(
    operation: Cipher['seal'],
    length: number,
    associated: Uint8Array,
    output: Uint8Array,
    input: Uint8Array,
  ): boolean {
    const { counter } = this;
    // Past this a number would stop counting, and a nonce would be used again.
    if (counter >= Number.MAX_SAFE_INTEGER) {
      throw new RingkexError('LIMIT_EXCEEDED', 'a key carries fewer than 2^53 messages');
    }
    const high = Math.floor(counter / WORD);
    if (operation(high, counter % WORD, length, this.key(), associated, output, input))
      return false;
    this.counter++;
    return true;
  }
}
