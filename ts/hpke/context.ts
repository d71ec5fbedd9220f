/** An HPKE context: the derived secrets, and the message counter. It carries data one way only. */
import { describe } from '../check/bytes.js';
import type { OwnBytes } from '../concat.js';
import { RingkexError } from '../check/errors.js';
import { codecCore } from '../generated/codec.js';
import type { Cipher } from './aead.js';
import { type Setup, expectUpTo } from './setup.js';

const ignore = (): void => {};

export class Context {
  #sequence = 0;
  /** Settles when every call so far has. */
  #earlier: Promise<void> = Promise.resolve();
  #destroyed = false;
  #broken = false;

  private constructor(
    private readonly setup: Pick<Setup, 'kdf' | 'suite' | 'purpose'>,
    private readonly cipher: Cipher | undefined,
    private readonly key: OwnBytes,
    private readonly baseNonce: OwnBytes,
    private readonly exporterSecret: OwnBytes,
  ) {}

  /** Wipes `sharedSecret`. */
  static async create(given: Setup, sharedSecret: OwnBytes): Promise<Context> {
    const { kdf, aead, suite, purpose } = given;
    const setup = {
      suite,
      info: new Uint8Array(given.info),
      pskId: new Uint8Array(given.pskId),
      psk: new Uint8Array(given.psk),
    };
    let secrets: OwnBytes[] = [];
    try {
      const sizes: [number, number, number] = [aead.keySize, aead.nonceSize, kdf.size];
      const outputs = await kdf.schedule(setup, sharedSecret, sizes, purpose === 'context' ? 3 : 2);
      secrets = outputs;
      return new Context({ kdf, suite, purpose }, await aead.withKey?.(outputs[0]), ...outputs);
    } catch (error) {
      for (const secret of secrets) secret.fill(0);
      throw error;
    } finally {
      sharedSecret.fill(0);
      setup.psk.fill(0);
    }
  }

  #expectAlive(): void {
    if (this.#destroyed)
      throw new RingkexError('DESTROYED', 'this HPKE context has been destroyed');
  }

  #expectCipher(): Cipher {
    this.#expectAlive();
    if (this.cipher) return this.cipher;
    throw new RingkexError(
      'INVALID_PARAMETER',
      "with aead 'export-only' there is nothing to seal or open with: call export, or choose a cipher",
    );
  }

  /** The base nonce XOR the big-endian sequence number, which must never wrap. */
  #nonce(): OwnBytes {
    const { length } = this.baseNonce;
    const limit = Math.min(256 ** length - 1, Number.MAX_SAFE_INTEGER);
    if (this.#sequence >= limit) {
      throw new RingkexError(
        'LIMIT_EXCEEDED',
        `a context with ${length}-byte nonces carries at most ${limit} messages: create a new one`,
      );
    }
    const counter = new Uint8Array(length);
    for (let i = length - 1, rest = this.#sequence; rest > 0; i--, rest = Math.floor(rest / 256)) {
      counter[i] = rest % 256;
    }
    const nonce = new Uint8Array(length);
    codecCore().xorBytes(length, nonce, this.baseNonce, counter);
    return nonce;
  }

  /**
   * Takes its number before the first `await`, so overlapping calls cannot share one, and wipes
   * `plaintext`. A number is never handed out again, even if the cipher fails. The recipient
   * cannot get past that gap, so every later message is refused.
   */
  async seal(plaintext: OwnBytes, aad: OwnBytes): Promise<OwnBytes> {
    let nonce: OwnBytes | undefined;
    try {
      const cipher = this.#expectCipher();
      nonce = this.#nonce();
      this.#sequence++;
      const outcomes = Promise.allSettled([cipher.seal(nonce, plaintext, aad), this.#earlier]);
      const result = outcomes.then(([outcome]) => {
        if (this.#broken) {
          throw new RingkexError('DESTROYED', 'an earlier seal failed: create a new sender');
        }
        if (outcome.status === 'fulfilled') return outcome.value;
        this.#broken = true;
        throw new RingkexError('INVALID_PARAMETER', 'the AEAD failed to seal (see the cause)', {
          cause: outcome.reason,
        });
      });
      this.#earlier = result.then(ignore, ignore);
      return await result;
    } finally {
      nonce?.fill(0);
      plaintext.fill(0);
    }
  }

  /** Waits for earlier calls, since its number depends on whether they succeed. */
  async open(ciphertext: OwnBytes, aad: OwnBytes): Promise<OwnBytes> {
    const cipher = this.#expectCipher();
    const result = this.#earlier.then(async () => {
      const nonce = this.#nonce();
      try {
        const plaintext = await cipher.open(nonce, ciphertext, aad);
        this.#sequence++;
        return plaintext;
      } catch (cause) {
        const order = this.setup.purpose === 'context' ? ', is out of order' : '';
        throw new RingkexError(
          'DECRYPTION_FAILED',
          `the message was altered or cut short${order}, or was sealed with another key, info, aad, psk, kdf or aead`,
          { cause },
        );
      } finally {
        nonce.fill(0);
      }
    });
    this.#earlier = result.then(ignore, ignore);
    return result;
  }

  async export(context: unknown, length: unknown): Promise<OwnBytes> {
    this.#expectAlive();
    const { kdf, suite } = this.setup;
    const label = expectUpTo('the exporter context', context);
    if (typeof length !== 'number' || !Number.isInteger(length) || length < 0) {
      throw new RingkexError(
        'INVALID_PARAMETER',
        `length must be a whole number of bytes, got ${typeof length === 'number' ? length : describe(length)}`,
      );
    }
    if (length > kdf.maxExport) {
      throw new RingkexError(
        'LIMIT_EXCEEDED',
        `this kdf exports at most ${kdf.maxExport} bytes at a time, got ${length}`,
      );
    }
    return kdf.export(suite, this.exporterSecret, new Uint8Array(label), length);
  }

  /** Calls that are under way finish first. An export has taken its copy of the secret by now. */
  destroy(): void {
    this.#destroyed = true;
    void this.#earlier.then(() => {
      for (const secret of [this.key, this.baseNonce, this.exporterSecret]) secret.fill(0);
    });
  }
}
