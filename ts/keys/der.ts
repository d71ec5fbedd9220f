/** As much of DER (X.690) as key files need. Only tags and lengths are ever looked at. */
import { malformed } from './algorithms.js';

export const INTEGER = 0x02;
export const BIT_STRING = 0x03;
export const OCTET_STRING = 0x04;
export const NULL = 0x05;
export const OID = 0x06;
export const SEQUENCE = 0x30;

/** Reads the elements of a byte string in turn. What it returns are views, not copies. */
export class DerReader {
  #at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** The tag of the next element, or undefined at the end. */
  get next(): number | undefined {
    return this.bytes[this.#at];
  }

  /** The content of the next element, which must have this tag. `what` names it in errors. */
  read(tag: number, what: string): Uint8Array {
    if (this.next !== tag) throw malformed(`malformed DER: ${what} is missing`);
    const { bytes } = this;
    let start = this.#at + 2;
    let length = bytes[start - 1] ?? 0;
    if (length >= 0x80) {
      const count = length - 0x80;
      length = bytes.subarray(start, start + count).reduce((sum, byte) => 256 * sum + byte, 0);
      const shortest = length >= 0x80 && bytes[start] !== 0;
      start += count;
      if (!shortest && start <= bytes.length) {
        throw malformed(`malformed DER: the length of ${what} is not in its shortest form (BER?)`);
      }
    }
    if (start + length > bytes.length) throw malformed(`malformed DER: ${what} is cut short`);
    this.#at = start + length;
    return bytes.subarray(start, this.#at);
  }

  optional(tag: number, what: string): Uint8Array | undefined {
    return this.next === tag ? this.read(tag, what) : undefined;
  }

  /** As `read`, for an element that nothing may follow. */
  last(tag: number, what: string): Uint8Array {
    const content = this.read(tag, what);
    this.end(what);
    return content;
  }

  end(what: string): void {
    const extra = this.bytes.length - this.#at;
    if (extra) throw malformed(`malformed DER: ${extra} unexpected byte(s) after ${what}`);
  }
}

/** An element of less than 64 KiB, as parts to join. A secret is thus copied only once. */
export function element(tag: number, ...parts: ArrayLike<number>[]): ArrayLike<number>[] {
  const size = parts.reduce((sum, { length }) => sum + length, 0);
  const length =
    size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return [[tag, ...length], ...parts];
}

/** The content of an OID: each arc in base 128, with the first two packed as 40a + b. */
export function encodeOid(dotted: string): number[] {
  const [a, b, ...rest] = dotted.split('.').map(Number) as [number, number, ...number[]];
  return [40 * a + b, ...rest].flatMap((arc) => {
    const digits = [arc & 0x7f];
    while ((arc >>= 7)) digits.unshift(0x80 | (arc & 0x7f));
    return digits;
  });
}

const MAX_OID_BYTES = 24;

export function decodeOid(content: Uint8Array): string {
  const arcs: number[] = [];
  let arc = 0;
  let valid = content.length > 0 && content.length <= MAX_OID_BYTES;
  for (const byte of content.subarray(0, MAX_OID_BYTES)) {
    if (arc === 0 && byte === 0x80) valid = false;
    arc = 128 * arc + (byte & 0x7f);
    if (byte >= 0x80) continue;
    arcs.push(arc);
    arc = 0;
  }
  if (!valid || arc !== 0) throw malformed("malformed DER: the algorithm's OID is not valid");
  const first = Math.min(2, Math.floor(arcs[0]! / 40));
  return [first, arcs[0]! - 40 * first, ...arcs.slice(1)].join('.');
}
