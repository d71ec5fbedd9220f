/** The parser for every transport. A frame is a two-byte length and one Noise message. */
import { sizeOf, viewOf } from '../check/bytes.js';
import { NOISE_MAX_MESSAGE_BYTES } from '../generated/noise.facts.js';

export const PREFIX_BYTES = 2;

export interface FrameListener {
  /** The length of the longest frame that may come next. */
  readonly limit: number;
  /** The next frame's message, which is valid only during the call. */
  frame(message: Uint8Array): void;
  /** What came is not a frame: it is text, or its length is zero or over the limit. */
  junk(what: string): void;
}

/** Most long frames span two chunks, and an array for each would be slow to allocate. */
const LONG_BYTES = 2 ** 13;
let spare: Uint8Array | undefined;

export class FrameParser {
  /** The first byte of a length whose second has not come. */
  #high: number | undefined;
  /** The length of the frame under way, or 0 between frames. */
  #length = 0;
  /** Holds a frame that began in an earlier chunk. */
  #partial: Uint8Array | undefined;
  #filled = 0;

  /** A frame may replace the owner's listener, or remove it, which ends the parsing. */
  parse(bytes: Uint8Array, owner: { listener: FrameListener | undefined }): void {
    // A Buffer's own `subarray` is slower, and its `slice` does not copy.
    const chunk = viewOf(bytes);
    const size = sizeOf(chunk);
    for (let at = 0, listener; at < size && (listener = owner.listener);) {
      const length = this.#length;
      if (length === 0) {
        this.#readPrefix(chunk[at++]!, listener);
        continue;
      }
      const piece = chunk.subarray(at, (at += length - this.#filled));
      if (piece.length === length) {
        this.#length = 0;
        listener.frame(piece);
      } else {
        this.#gather(piece, listener);
      }
    }
  }

  /** Drops the frame under way. */
  clear(): void {
    this.#partial = undefined;
  }

  #readPrefix(byte: number, listener: FrameListener): void {
    if (this.#high === undefined) {
      this.#high = byte;
      return;
    }
    const length = 256 * this.#high + byte;
    this.#high = undefined;
    if (length > 0 && length <= listener.limit) this.#length = length;
    else listener.junk(`a frame of ${length} bytes`);
  }

  #gather(piece: Uint8Array, listener: FrameListener): void {
    const length = this.#length;
    if (!this.#partial && length > LONG_BYTES) {
      this.#partial = spare ?? new Uint8Array(NOISE_MAX_MESSAGE_BYTES);
      spare = undefined;
    }
    const partial = (this.#partial ??= new Uint8Array(length));
    partial.set(piece, this.#filled);
    this.#filled += piece.length;
    if (this.#filled < length) return;
    this.#partial = undefined;
    this.#length = this.#filled = 0;
    listener.frame(partial.subarray(0, length));
    if (length > LONG_BYTES) spare = partial;
  }
}
