/** The secret that a request leaves on each side, and the one response under it (RFC 9458, section 4.4). */
import { sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes, wipeAfter } from '../concat.js';
import { expectCipher } from './aead.js';
import { partOf } from './core.js';
import { keysIn } from './kdf.js';
import { type Message, isPending, notAuthentic } from './message.js';
import { copyOfLast, responseKeys } from './request-keys.js';
import type { Suite } from './setup.js';

const REFUSAL = 'the response was altered or cut short, or answers another request';

function refuseReuse(): never {
  throw new RingkexError(
    'DESTROYED',
    'this request has had its one response, or has been destroyed: make a new request',
  );
}

export class ResponseSecret {
  readonly #suite: Suite;
  readonly #enc: OwnBytes;
  readonly #secret: OwnBytes;
  #destroyed = false;
  #opened = false;

  /** Keeps the request's `enc`, and copies the secret out of what `requestKeys` made. */
  constructor(suite: Suite, enc: OwnBytes, secrets: OwnBytes) {
    this.#suite = suite;
    this.#enc = enc;
    this.#secret = copyOfLast(secrets, suite);
  }

  #run(message: Message, secrets: OwnBytes): OwnBytes | Promise<OwnBytes> {
    return expectCipher(this.#suite.aead)(message, keysIn(secrets, this.#suite), true);
  }

  /** A fresh nonce gives each response its own key, even if the request was a replay. */
  seal(source: Uint8Array): OwnBytes | Promise<OwnBytes> {
    if (this.#destroyed) refuseReuse();
    const sealed = wipeAfter(
      responseKeys(this.#suite, this.#secret, this.#enc, undefined),
      (secrets) => {
        const enc = copyOfLast(secrets, this.#suite);
        return this.#run({ opening: false, source, aad: EMPTY, enc }, secrets);
      },
    );
    this.destroy();
    return sealed;
  }

  /** Calls may overlap, and only the first to find an authentic response returns it. */
  open(sealed: Uint8Array): OwnBytes | Promise<OwnBytes> {
    if (this.#destroyed) refuseReuse();
    const { length } = this.#secret;
    const source = partOf(sealed, length, Infinity);
    const message = { opening: true, source, aad: EMPTY, enc: EMPTY, refusal: REFUSAL };
    if (sizeOf(sealed) < length) notAuthentic(message);
    const opened = wipeAfter(
      responseKeys(this.#suite, this.#secret, this.#enc, partOf(sealed, 0, length)),
      (secrets) => this.#run(message, secrets),
    );
    const accept = (plaintext: OwnBytes) => {
      if (this.#opened) wipeAfter(plaintext, refuseReuse);
      this.#opened = true;
      this.destroy();
      return plaintext;
    };
    return isPending(opened) ? opened.then(accept) : accept(opened);
  }

  /** A call that is under way has its own keys, and finishes. */
  destroy(): void {
    this.#destroyed = true;
    this.#secret.fill(0);
  }
}
