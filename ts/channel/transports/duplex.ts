/** A link over one of Node's `Duplex` streams, such as a `net.Socket`. */
import { tryBytes } from '../../check/bytes.js';
import { RingkexError } from '../../check/errors.js';
import type { OwnBytes } from '../../concat.js';
import { RESOLVED } from '../promises.js';
import type { NodeDuplex } from '../types.js';
import { CAPACITY_BYTES, type Link, type LinkListener, isConnectError, piecesOf } from './link.js';

/** What sockets and newer streams add. */
interface Extras {
  readonly connecting?: boolean;
  readonly errored?: unknown;
  readonly readableEncoding?: string | null;
  readonly readableEnded?: boolean;
  setNoDelay?(noDelay: boolean): void;
}

export class DuplexLink implements Link {
  buffered = 0;
  readonly capacity = CAPACITY_BYTES;
  readonly #stream: NodeDuplex & Extras;
  readonly #listener: LinkListener;
  #heard = false;
  #connectFailed = false;
  #ending = false;

  constructor(stream: NodeDuplex & Extras, listener: LinkListener) {
    if (stream.readableEncoding) {
      throw new RingkexError(
        'INVALID_PARAMETER',
        'the transport gives text (was setEncoding called?)',
      );
    }
    this.#stream = stream;
    this.#listener = listener;
    const fail = (cause?: unknown): void => {
      this.#connectFailed ||= !this.#heard && isConnectError(cause);
      listener.ended(cause);
    };
    stream.on('data', (chunk) => {
      this.#heard = true;
      listener.data(tryBytes(chunk));
    });
    // While this side is ending, its last bytes may still be unsent. 'close' comes after them.
    stream.on('end', () => this.#ending || listener.ended());
    stream.on('close', () => listener.ended());
    // This listener stays for good: without one, a stream throws its errors.
    stream.on('error', fail);
    if (stream.destroyed || stream.readableEnded) {
      void RESOLVED.then(() => fail(stream.errored ?? undefined));
    }
    // Records are gathered before they are written, so Nagle's algorithm could only delay them.
    stream.setNoDelay?.(true);
    stream.resume();
  }

  get unopened(): boolean {
    return this.#connectFailed || !!this.#stream.connecting;
  }

  write(whole: OwnBytes[]): void {
    const stream = this.#stream;
    // A stream that is not a socket may send each chunk as a message, as `ws`'s does.
    const chunks = stream.setNoDelay ? whole : whole.flatMap(piecesOf);
    const last = chunks.pop()!;
    const size = chunks.reduce((sum, { length }) => sum + length, last.length);
    this.buffered += size;
    if (chunks.length) stream.cork();
    for (const chunk of chunks) stream.write(chunk);
    stream.write(last, (error) => {
      // The stream reports a failure by its events, after the input that it still holds.
      if (error) return;
      this.buffered -= size;
      this.#listener.drained();
    });
    if (chunks.length) stream.uncork();
  }

  end(): void {
    this.#ending = true;
    this.#stream.end();
  }

  drop(): void {
    this.#stream.destroy();
  }
}
