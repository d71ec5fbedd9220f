/** Just enough of the WASM binary format to rewrite a module. */

export const SECTION = {
  type: 1,
  import: 2,
  function: 3,
  export: 7,
  start: 8,
  element: 9,
  code: 10,
};

export class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  /** @param {number} count */
  take(count) {
    return this.bytes.subarray(this.at, (this.at += count));
  }

  byte() {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error('the module is cut short');
    return byte;
  }

  /** An unsigned LEB128 number. Also serves to skip a signed one. @returns {number} */
  number() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  /** Bytes that follow their length. */
  block() {
    return this.take(this.number());
  }

  /** @template T @param {() => T} item */
  list(item) {
    return Array.from({ length: this.number() }, item);
  }
}

/** @type {(n: number) => number[]} */
export const unsigned = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...unsigned(n >>> 7)]);

/** The signed encoding of a number that is not negative. @type {(n: number) => number[]} */
export const signed = (n) => (n < 64 ? [n] : [(n & 127) | 128, ...signed(n >>> 7)]);

/** @type {(parts: ArrayLike<number>[]) => Buffer<ArrayBuffer>} */
export const join = (parts) => Buffer.concat(parts.map((part) => Uint8Array.from(part)));

/** @type {(bytes: ArrayLike<number>) => Buffer} */
export const block = (bytes) => join([unsigned(bytes.length), bytes]);

/** @type {(items: ArrayLike<number>[]) => Buffer} */
export const list = (items) => join([unsigned(items.length), ...items]);

const PREFIXED = 0xfc;

/** f64x2.relaxed_nmadd, the only relaxed instruction that is known here. */
export const RELAXED_NMADD = 0xfd00 + 0x108;

/**
 * Reads one instruction. A prefixed opcode is given as, for example, 0xfd0b. `operand` is a memory
 * access's offset or a call's target. Throws for an opcode that it does not know, so that a new
 * kind of branch or access cannot pass unseen.
 * @type {(reader: Reader) => { code: number, operand: number | undefined }}
 */
export function readInstruction(reader) {
  let code = reader.byte();
  if (code >= PREFIXED) code = code * 256 + reader.number();
  /** @type {(...ranges: [low: number, high?: number][]) => boolean} */
  const among = (...ranges) => ranges.some(([low, high = low]) => code >= low && code <= high);
  let operand;
  if (among([0x28, 0x3e], [0xfd00, 0xfd0b], [0xfd54, 0xfd5d])) {
    reader.number();
    operand = reader.number();
    if (among([0xfd54, 0xfd5b])) reader.byte();
  } else if (among([0x02, 0x04], [0x0c, 0x0d], [0x10], [0x20, 0x24], [0x41, 0x42], [0xfc0b])) {
    operand = reader.number();
  } else if (code === 0x0e) {
    reader.list(() => reader.number());
    reader.number();
  } else if (among([0x11], [0xfc0a])) {
    reader.number();
    reader.number();
  } else if (among([0xfd15, 0xfd22])) reader.take(1);
  else if (code === 0x43) reader.take(4);
  else if (code === 0x44) reader.take(8);
  else if (among([0xfd0c, 0xfd0d])) reader.take(16);
  else if (
    !among([0, 1], [5], [0x0b], [0x0f], [0x1a, 0x1b], [0x45, 0xc4], [0xfc00, 0xfc07]) &&
    !among([0xfd0e, 0xfdff], [RELAXED_NMADD])
  ) {
    throw new Error(`unknown WASM opcode 0x${code.toString(16)}`);
  }
  return { code, operand };
}
