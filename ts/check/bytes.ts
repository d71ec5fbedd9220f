/**
 * Byte arguments. Everything here reads an array's internal slots through the built-in getters,
 * so arrays from another realm are recognised, and properties that lie are never consulted.
 */
import { RingkexError } from './errors.js';

/**
 * A `Uint8Array` (or `Buffer`), `ArrayBuffer` or `DataView`. Never a string, nor another typed
 * array. The DOM's `BufferSource` fits, and is checked at run time.
 */
export type Bytes =
  Uint8Array | ((ArrayBuffer | ArrayBufferView) & { readonly BYTES_PER_ELEMENT?: never });

function getter<T>(prototype: object, name: PropertyKey): (value: unknown) => T {
  const { get } = Object.getOwnPropertyDescriptor(prototype, name)!;
  return get!.call.bind(get!) as (value: unknown) => T;
}

const typedArray = Object.getPrototypeOf(Uint8Array.prototype) as object;
export const bufferOf = getter<ArrayBuffer>(typedArray, 'buffer');
export const offsetOf = getter<number>(typedArray, 'byteOffset');

/** 'Uint8Array', 'Int32Array' and so on; undefined for anything but a typed array. */
export const typedArrayName = getter<string | undefined>(typedArray, Symbol.toStringTag);

/** The true length of a typed array, in bytes. Zero if it is detached. */
export const sizeOf: (array: ArrayBufferView) => number = getter(typedArray, 'byteLength');

/** The bytes of any typed array, not copied. */
export function viewOf(array: ArrayBufferView): Uint8Array {
  const size = sizeOf(array);
  return size ? new Uint8Array(bufferOf(array), offsetOf(array), size) : new Uint8Array();
}

export const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;

/** Names the kind of a value for a message, and shows none of its content. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  const kind = typedArrayName(value) ?? (Array.isArray(value) ? 'array' : typeof value);
  return `${/^[aoI]/.test(kind) ? 'an' : 'a'} ${kind}`;
}

function lostBuffer(what: string): never {
  throw new RingkexError(
    'INVALID_TYPE',
    `${what} has lost its buffer (transferred, or a view of memory that was resized?)`,
  );
}

/**
 * A typed array whose buffer was transferred, or has shrunk from under it, reads as empty. This
 * makes it `INVALID_TYPE`, and lets an array that really is empty pass.
 */
export function refuseIfDetached(what: string, array: ArrayBufferView): void {
  if (sizeOf(array)) return;
  try {
    // The methods of typed arrays, unlike their getters, throw for such an array.
    Uint8Array.prototype.keys.call(array);
  } catch {
    lostBuffer(what);
  }
}

/**
 * The value as a `Uint8Array`, not copied, or undefined if it is not bytes. The result may be the
 * caller's own object: measure it with `sizeOf`, and pass it only to the core or to `set`.
 *
 * @throws {RingkexError} `INVALID_TYPE` for bytes that have lost their buffer.
 */
export function tryBytes(value: unknown, what = 'an argument'): Uint8Array | undefined {
  const name = typedArrayName(value);
  if (name === 'Uint8Array') {
    if (sizeOf(value as Uint8Array)) return value as Uint8Array;
    refuseIfDetached(what, value as Uint8Array);
    return new Uint8Array();
  }
  if (name || typeof value !== 'object' || value === null) return undefined;
  let size: number | undefined;
  try {
    if (ArrayBuffer.isView(value)) {
      const slot = <T>(key: string): T => getter<T>(DataView.prototype, key)(value);
      return new Uint8Array(slot<ArrayBuffer>('buffer'), slot('byteOffset'), slot('byteLength'));
    }
    size = getter<number>(ArrayBuffer.prototype, 'byteLength')(value);
    return new Uint8Array(value as ArrayBuffer, 0, size);
  } catch {
    // A detached ArrayBuffer has a size of 0. Any other object that is not a view has none.
    return size === 0 || ArrayBuffer.isView(value) ? lostBuffer(what) : undefined;
  }
}

/** As `tryBytes`, but anything else is `INVALID_TYPE`. `what` names the argument. */
export function expectBytes(what: string, value: unknown): Uint8Array {
  const bytes = tryBytes(value, what);
  if (bytes) return bytes;
  const hint = typeof value === 'string' ? ' (decode hex or base64, or encode text, first)' : '';
  throw new RingkexError(
    'INVALID_TYPE',
    `${what} must be a Uint8Array, ArrayBuffer or DataView, got ${describe(value)}${hint}`,
  );
}

/** As `expectBytes`, but a private copy, safe to index and to hold across an `await`. */
export function copyBytes(what: string, value: unknown): Uint8Array<ArrayBuffer> {
  return new Uint8Array(expectBytes(what, value));
}

/** Two `SharedArrayBuffer` objects can be the same memory, and nothing tells whether they are. */
export const mayBeSameMemory = (a: ArrayBufferLike, b: ArrayBufferLike): boolean =>
  a === b || !(a instanceof ArrayBuffer || b instanceof ArrayBuffer);
