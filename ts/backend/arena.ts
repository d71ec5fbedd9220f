/** The linear memory of a WASM module or a js module, as the bindings use it. */
import { RingkexError } from '../check/errors.js';
import { fillRandom } from './random.js';

interface Exports {
  memory: { readonly buffer: ArrayBuffer; grow(pages: number): unknown };
  __heap_base: { readonly value: number };
  __stack_pointer: { value: number };
  [operation: `rk_${string}`]: (...args: number[]) => number;
}

const PAGE = 65536;
const setBytes = Uint8Array.prototype.set;

/**
 * Memory holds the stack, the constants, any residents (see residents.ts), and then the arguments of
 * one call, from `base` upwards.
 */
export class Arena {
  readonly exports: Exports;
  base: number;
  /**
   * Set from before a call's arguments are copied in until they are wiped. It stays set if the engine
   * cuts the call short, for a timeout or for want of its own stack.
   */
  running = false;
  readonly #stack: number;
  #heap: Uint8Array;

  constructor(exports: object, stack: number) {
    this.exports = exports as Exports;
    this.base = after(this.exports.__heap_base.value, 0);
    this.#stack = stack;
    this.#heap = new Uint8Array(this.exports.memory.buffer);
  }

  /** A view of the memory, grown to at least `end` bytes. */
  reserve(end: number): Uint8Array {
    if (this.running) {
      this.exports.__stack_pointer.value = this.#stack;
      this.wipe(this.#heap.length);
      this.running = false;
    }
    if (end > this.#heap.length) {
      const { memory } = this.exports;
      try {
        memory.grow(Math.ceil((end - this.#heap.length) / PAGE));
      } catch (cause) {
        throw new RingkexError('LIMIT_EXCEEDED', `out of memory: needs ${end} bytes`, { cause });
      }
      this.#heap = new Uint8Array(memory.buffer);
    }
    return this.#heap;
  }

  /** Zeroes the stack, and the arguments below `end`. */
  wipe(end: number): void {
    this.#heap.fill(0, 0, this.#stack).fill(0, this.base, end);
  }
}

/** The first 64-byte boundary at or past the end of a buffer. */
export function after(start: number, size: number): number {
  return Math.ceil((start + size) / 64) * 64;
}

export function inRange(value: number, min: number, max: number): boolean {
  return value >>> 0 === value && value >= min && value <= max;
}

export function putRandom(heap: Uint8Array, at: number, size: number, given?: Uint8Array): void {
  if (given) heap.set(given, at);
  else fillRandom(heap, at, size);
}

export function take(target: Uint8Array, heap: Uint8Array, at: number, size: number): void {
  setBytes.call(target, heap.subarray(at, at + size));
}
