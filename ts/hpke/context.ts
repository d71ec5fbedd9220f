/** An HPKE context: the derived secrets, and the message counter. It carries data one way only. */
import { describe } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes, wipeAfter } from '../concat.js';
import { type Cipher, expectCipher } from './aead.js';
import { exportSecret, keysIn, maxExport, schedule } from './kdf.js';
import { isPending } from './message.js';
import { type Setup, type Suite, expectUpTo } from './setup.js';

const ignore = (): void => {};

/**
 * A call returns its result directly, unless its cipher is asynchronous or an earlier call is
 * pending.
 */
export class Context {
  /** The number of the next message. */
  sequence = 0;
  readonly #suite: Suite;
  readonly #secrets: OwnBytes;
  readonly #keys: ReturnType<typeof keysIn>;
  /** The number of messages that it can carry, since a sequence number must never wrap. */
  readonly #limit: number;
  /** Resolves when all pending calls have finished; undefined if there are none. */
  #earlier: Promise<void> | undefined;
  #destroyed = false;
  #broken = false;

  /** Wipes `sharedSecret`. */
  constructor(setup: Setup, sharedSecret: OwnBytes) {
    const { kem, kdf, aead } = setup;
    this.#suite = { kem, kdf, aead };
    this.#secrets = wipeAfter(sharedSecret, (secret) => schedule(setup, secret));
    this.#keys = keysIn(this.#secrets, setup);
    this.#limit = Math.min(256 ** aead.nonceSize - 1, Number.MAX_SAFE_INTEGER);
  }

  #expectAlive(): void {
    if (this.#destroyed)
      throw new RingkexError('DESTROYED', 'this HPKE context has been destroyed');
  }

  #expectCipher(): Cipher {
    this.#expectAlive();
    return expectCipher(this.#suite.aead);
  }

  #expectUnbroken(): void {
    if (this.#broken)
      throw new RingkexError('DESTROYED', 'an earlier seal failed: create a new sender');
  }

  /** Runs the cipher with the next sequence number. The caller increments that. */
  #run(cipher: Cipher, opening: boolean, source: Uint8Array, aad: Uint8Array) {
    if (this.sequence >= this.#limit) {
      throw new RingkexError(
        'LIMIT_EXCEEDED',
        `a context with ${this.#keys.nonce.length}-byte nonces carries at most ${this.#limit} messages: create a new one`,
      );
    }
    return cipher({ opening, source, aad, enc: EMPTY, sequence: this.sequence }, this.#keys, true);
  }

  /** Makes later calls wait for this one, so that their promises resolve in the order of the calls. */
  #queue(result: Promise<OwnBytes>): Promise<OwnBytes> {
    const forCaller = result.then();
    const finished = result.then(ignore, ignore).then(() => {
      if (this.#earlier === finished) this.#earlier = undefined;
    });
    this.#earlier = finished;
    return forCaller;
  }

  /**
   * Takes its sequence number at once, so that overlapping calls cannot share one. If an asynchronous
   * cipher fails, its number is not used again. The recipient could not get past the missing
   * message, so every later `seal` fails too.
   */
  seal(plaintext: Uint8Array, aad: Uint8Array): OwnBytes | Promise<OwnBytes> {
    const cipher = this.#expectCipher();
    if (!this.#earlier) this.#expectUnbroken();
    const sealed = this.#run(cipher, false, plaintext, aad);
    this.sequence++;
    if (!this.#earlier && !isPending(sealed)) return sealed;
    return this.#queue(
      Promise.allSettled([sealed, this.#earlier]).then(([outcome]) => {
        this.#expectUnbroken();
        if (outcome.status === 'fulfilled') return outcome.value;
        this.#broken = true;
        throw outcome.reason;
      }),
    );
  }

  /** Waits for earlier calls, since its sequence number depends on whether they succeed. */
  open(ciphertext: Uint8Array, aad: Uint8Array): OwnBytes | Promise<OwnBytes> {
    const cipher = this.#expectCipher();
    const count = (plaintext: OwnBytes) => {
      this.sequence++;
      return plaintext;
    };
    if (this.#earlier) {
      const copies = [new Uint8Array(ciphertext), new Uint8Array(aad)] as const;
      return this.#queue(this.#earlier.then(() => this.#run(cipher, true, ...copies)).then(count));
    }
    const opened = this.#run(cipher, true, ciphertext, aad);
    return isPending(opened) ? this.#queue(opened.then(count)) : count(opened);
  }

  export(context: unknown, length: unknown): OwnBytes {
    this.#expectAlive();
    const label = expectUpTo('the exporter context', context);
    if (typeof length !== 'number' || !Number.isInteger(length) || length < 0) {
      throw new RingkexError(
        'INVALID_PARAMETER',
        `length must be a whole number of bytes, got ${typeof length === 'number' ? length : describe(length)}`,
      );
    }
    const most = maxExport(this.#suite.kdf);
    if (length > most) {
      throw new RingkexError(
        'LIMIT_EXCEEDED',
        `this kdf exports at most ${most} bytes at a time, got ${length}`,
      );
    }
    return exportSecret(this.#suite, this.#keys.exporter, label, length);
  }

  /** Calls that are under way finish first. */
  destroy(): void {
    this.#destroyed = true;
    const wipe = () => this.#secrets.fill(0);
    if (this.#earlier) void this.#earlier.then(wipe);
    else wipe();
  }
}
