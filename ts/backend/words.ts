/**
 * Copies typed arrays to and from linear memory. A new view of an array's bytes costs more than
 * copying a short polynomial, so the usual types go through views of memory, which are kept.
 */
import { typedArrayName, viewOf } from '../check/bytes.js';
import { take } from './arena.js';

const setElements = Uint32Array.prototype.set as (this: unknown, source: unknown) => void;

/** All of memory as one type. */
class View {
  /** The part that the last result of this type came from, and its place. */
  #result: unknown;
  #at = -1;
  #size = 0;

  constructor(
    private readonly words: Uint8Array | Uint32Array | Int32Array | BigUint64Array,
    private readonly logWidth: number,
  ) {}

  put(source: ArrayBufferView, at: number): void {
    this.words.set(source as never, at >>> this.logWidth);
  }

  take(target: ArrayBufferView, at: number, size: number): void {
    if (at !== this.#at || size !== this.#size) {
      this.#at = -1;
      this.#result = this.words.subarray(at >>> this.logWidth, (at + size) >>> this.logWidth);
      this.#size = size;
      this.#at = at;
    }
    setElements.call(target, this.#result);
  }
}

export class Words {
  #heap: Uint8Array | undefined;
  #bytes!: View;
  #narrow!: View;
  #signed!: View;
  #wide!: View;

  /** The view that has the same type as `array`, if there is one. */
  #like(array: ArrayBufferView, heap: Uint8Array): View | undefined {
    if (heap !== this.#heap) {
      this.#bytes = new View(heap, 0);
      this.#narrow = new View(new Uint32Array(heap.buffer), 2);
      this.#signed = new View(new Int32Array(heap.buffer), 2);
      this.#wide = new View(new BigUint64Array(heap.buffer), 3);
      this.#heap = heap;
    }
    switch (typedArrayName(array)) {
      case 'Uint32Array':
        return this.#narrow;
      case 'BigUint64Array':
        return this.#wide;
      case 'Uint8Array':
        return this.#bytes;
      case 'Int32Array':
        return this.#signed;
      default:
        return undefined;
    }
  }

  put(source: ArrayBufferView, heap: Uint8Array, at: number): void {
    const view = this.#like(source, heap);
    if (view) view.put(source, at);
    else heap.set(viewOf(source), at);
  }

  take(target: ArrayBufferView, heap: Uint8Array, at: number, size: number): void {
    const view = this.#like(target, heap);
    if (view) view.take(target, at, size);
    else take(viewOf(target), heap, at, size);
  }
}
