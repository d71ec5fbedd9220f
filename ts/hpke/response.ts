/** The secret that a request leaves on each side, and the one response under it (RFC 9458, section 4.4). */
import { fillRandom } from '../backend/random.js';
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes, wipeAfter } from '../concat.js';
import { expectCipher } from './aead.js';
import { core, expectDone, partOf } from './core.js';
import { keysIn } from './kdf.js';
import { type Message, isPending } from './message.js';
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
  readonly #secret: OwnBytes;
  /** The request's `enc`, and room for the response's nonce. */
  readonly #salt: OwnBytes;
  /** That room. Like the secret, it has max(Nk, Nn) bytes, which is Nk for every built-in cipher. */
  readonly #nonce: OwnBytes;
  #destroyed = false;
  #opened = false;

  /** Copies `enc`, and the secret at the end of the request's `secrets`. */
  constructor(suite: Suite, enc: OwnBytes, secrets: OwnBytes) {
    const { keySize } = suite.aead;
    this.#suite = suite;
    this.#salt = new Uint8Array(enc.length + keySize);
    this.#salt.set(enc);
    this.#nonce = this.#salt.subarray(enc.length);
    this.#secret = secrets.slice(-keySize);
  }

  /** Runs the cipher under the key that comes from the present nonce. */
  #run(message: Message): OwnBytes | Promise<OwnBytes> {
    const { kdf, aead } = this.#suite;
    return wipeAfter(new Uint8Array(aead.keySize + aead.nonceSize), (secrets) => {
      expectDone(core().hpkeResponseKeys(kdf, aead.id, secrets, this.#secret, this.#salt));
      return expectCipher(aead)(message, keysIn(secrets, this.#suite), true);
    });
  }

  /** The fresh nonce gives each response its own key, even if the request was a replay. */
  seal(source: Uint8Array): OwnBytes | Promise<OwnBytes> {
    if (this.#destroyed) refuseReuse();
    fillRandom(this.#nonce, 0, this.#nonce.length);
    const sealed = this.#run({ opening: false, source, aad: EMPTY, enc: this.#nonce });
    this.destroy();
    return sealed;
  }

  /** Calls may overlap, and only the first to find an authentic response returns it. */
  open(sealed: Uint8Array): OwnBytes | Promise<OwnBytes> {
    if (this.#destroyed) refuseReuse();
    const { length } = this.#nonce;
    this.#nonce.set(partOf(sealed, 0, length));
    const source = partOf(sealed, length, Infinity);
    const accept = (plaintext: OwnBytes) => {
      if (this.#opened) wipeAfter(plaintext, refuseReuse);
      this.#opened = true;
      this.destroy();
      return plaintext;
    };
    const opened = this.#run({ opening: true, source, aad: EMPTY, enc: EMPTY, refusal: REFUSAL });
    return isPending(opened) ? opened.then(accept) : accept(opened);
  }

  /** A call that is under way has its own keys, and finishes. */
  destroy(): void {
    this.#destroyed = true;
    this.#secret.fill(0);
  }
}
