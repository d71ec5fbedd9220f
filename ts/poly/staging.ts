/** Lays the factors of `dot` end to end, so that one call of the core takes them all. */
import { viewOf } from '../check/bytes.js';
import { KIND_PREPARED, MAX_DOT_TERMS, packFactorLabel } from '../generated/poly.facts.js';
import type { Operand } from './operands.js';

/** Large enough to make the overhead of a call negligible, and small enough for the CPU's cache. */
const BUFFER_BYTES = 2 ** 20;

/** A new array costs as much as a short `dot`, so one buffer is kept between calls, wiped. */
let idle: StagingBuffer | undefined;

const bytesOf = ({ kind, data }: Operand): Uint8Array =>
  kind === KIND_PREPARED ? (data as Uint8Array) : viewOf(data);

export class StagingBuffer {
  terms = 0;
  #used = 0;
  #bytes = new Uint8Array(BUFFER_BYTES);
  readonly #labels = new Uint32Array(2 * MAX_DOT_TERMS);
  /** Views of the used part of each, which are reused while sums keep the same size. */
  #usedBytes = this.#bytes;
  #usedLabels = this.#labels;

  /** An empty buffer: the one that was kept, or a new one. */
  static take(): StagingBuffer {
    const buffer = idle ?? new StagingBuffer();
    idle = undefined;
    return buffer;
  }

  /** Wipes a buffer, and keeps it for the next `take` unless it has grown. */
  static release(buffer: StagingBuffer): void {
    buffer.clear();
    if (buffer.#bytes.length === BUFFER_BYTES) idle = buffer;
  }

  /** False if there is no room for this term. An empty buffer grows to fit any term. */
  add(a: Operand, b: Operand): boolean {
    const left = bytesOf(a);
    const right = bytesOf(b);
    const size = left.length + right.length;
    if (this.terms === MAX_DOT_TERMS || this.#used + size > this.#bytes.length) {
      if (this.terms > 0) return false;
      this.#usedBytes = this.#bytes = new Uint8Array(size);
    }
    this.#append(a.kind, left, 2 * this.terms);
    this.#append(b.kind, right, 2 * this.terms + 1);
    this.terms++;
    return true;
  }

  #append(kind: number, bytes: Uint8Array, index: number): void {
    this.#bytes.set(bytes, this.#used);
    this.#labels[index] = packFactorLabel({ kind, bytes: bytes.length });
    this.#used += bytes.length;
  }

  factors(): Uint8Array {
    if (this.#usedBytes.length !== this.#used)
      this.#usedBytes = this.#bytes.subarray(0, this.#used);
    return this.#usedBytes;
  }

  labels(): Uint32Array {
    if (this.#usedLabels.length !== 2 * this.terms)
      this.#usedLabels = this.#labels.subarray(0, 2 * this.terms);
    return this.#usedLabels;
  }

  clear(): void {
    this.#bytes.fill(0, 0, this.#used);
    this.terms = this.#used = 0;
  }
}
