/**
 * Copies typed arrays to and from linear memory. A new view of an array's bytes costs more than
 * copying a short polynomial, so arrays of residues go through views of memory, which are kept.
 */
import { typedArrayName, viewOf } from '../check/bytes.js';
import { take } from './arena.js';

type View = Uint8Array | Uint32Array | BigUint64Array;

const setElements = Uint32Array.prototype.set as (this: unknown, source: unknown) => void;

export class Words {
  #heap: Uint8Array | undefined;
  #narrow!: Uint32Array;
  #wide!: BigUint64Array;
  /** The part of one of those that the last result came from, and its place. */
  #result: View | undefined;
  #resultOf: unknown;
  #resultAt = 0;
  #resultSize = 0;

  /** All of memory as the same type as `array`, if that is a type of residues or bytes. */
  #like(array: ArrayBufferView, heap: Uint8Array): View | undefined {
    if (heap !== this.#heap) {
      this.#narrow = new Uint32Array(heap.buffer);
      this.#wide = new BigUint64Array(heap.buffer);
      this.#heap = heap;
    }
    const name = typedArrayName(array);
    if (name === 'Uint32Array') return this.#narrow;
    if (name === 'BigUint64Array') return this.#wide;
    return name === 'Uint8Array' ? heap : undefined;
  }

  put(source: ArrayBufferView, heap: Uint8Array, at: number): void {
    const words = this.#like(source, heap);
    if (words) words.set(source as never, at / words.BYTES_PER_ELEMENT);
    else heap.set(viewOf(source), at);
  }

  take(target: ArrayBufferView, heap: Uint8Array, at: number, size: number): void {
    const words = this.#like(target, heap);
    if (!words) return take(viewOf(target), heap, at, size);
    if (words !== this.#resultOf || at !== this.#resultAt || size !== this.#resultSize) {
      const width = words.BYTES_PER_ELEMENT;
      this.#result = words.subarray(at / width, (at + size) / width);
      this.#resultOf = words;
      this.#resultAt = at;
      this.#resultSize = size;
    }
    setElements.call(target, this.#result);
  }
}
