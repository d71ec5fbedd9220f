/** A link over a pair of web streams. */
import { tryBytes } from '../../check/bytes.js';
import { RingkexError } from '../../check/errors.js';
import type { OwnBytes } from '../../concat.js';
import { ignore } from '../promises.js';
import type { StreamPair } from '../types.js';
import { CAPACITY_BYTES, type Link, type LinkListener, isConnectError, piecesOf } from './link.js';

export class StreamLink implements Link {
  unopened = false;
  buffered = 0;
  readonly capacity = CAPACITY_BYTES;
  readonly #reader: ReturnType<StreamPair['readable']['getReader']>;
  readonly #writer: ReturnType<StreamPair['writable']['getWriter']>;
  readonly #listener: LinkListener;
  #heard = false;
  #dropped = false;
  /** Settles once `end` has closed the writing. */
  #ending: Promise<void> | undefined;

  constructor({ readable, writable }: StreamPair, listener: LinkListener) {
    if (readable.locked || writable.locked) {
      throw new RingkexError('INVALID_PARAMETER', 'the transport is locked (in use?)');
    }
    this.#reader = readable.getReader();
    this.#writer = writable.getWriter();
    this.#listener = listener;
    this.#readAll().then(() => listener.ended(), this.#fail);
  }

  /** The streams may be a WebSocketStream's, where each chunk is a message. */
  write(chunks: OwnBytes[]): void {
    for (const chunk of chunks) {
      const pieces = piecesOf(chunk);
      // A stream may transfer the buffer of a piece, so no two may share one.
      for (const piece of pieces) this.#writePiece(pieces.length > 1 ? piece.slice() : piece);
    }
  }

  end(): void {
    this.#ending = this.#writer.close().catch(this.#fail);
  }

  drop(): void {
    this.#dropped = true;
    this.#writer.abort().catch(ignore);
    // After a read, Node 20's Duplex.toWeb resumes in the next tick. If it has been cancelled by
    // then, it throws where nobody can catch it.
    setTimeout(() => this.#reader.cancel().catch(ignore));
  }

  #writePiece(piece: OwnBytes): void {
    const { length } = piece;
    this.buffered += length;
    this.#writer.write(piece).then(() => {
      this.buffered -= length;
      this.#listener.drained();
    }, this.#fail);
  }

  async #readAll(): Promise<void> {
    while (!this.#dropped) {
      const { done, value } = await this.#reader.read();
      if (done) return this.#ending;
      this.#heard = true;
      this.#listener.data(tryBytes(value));
    }
  }

  readonly #fail = (cause: unknown): void => {
    // A stream does not say whether it ever opened, but the code of Node's error does.
    this.unopened = !this.#heard && isConnectError(cause);
    this.#listener.ended(cause);
  };
}
