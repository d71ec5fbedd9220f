/** Just enough of the WASM binary format to rewrite a module. */

export class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at === this.bytes.length;
  }

  take(count) {
    return this.bytes.subarray(this.at, (this.at += count));
  }

  byte() {
    return this.bytes[this.at++];
  }

  /** An unsigned LEB128 number. Also serves to skip a signed one. */
  number() {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  block() {
    return this.take(this.number());
  }

  list(item) {
    return Array.from({ length: this.number() }, item);
  }
}

export const unsigned = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...unsigned(n >>> 7)]);

/** The signed encoding of a number that is not negative. */
export const signed = (n) => (n < 64 ? [n] : [(n & 127) | 128, ...signed(n >>> 7)]);

export const join = (parts) => Buffer.concat(parts.map((part) => Uint8Array.from(part)));
export const block = (bytes) => join([unsigned(bytes.length), bytes]);
export const list = (items) => join([unsigned(items.length), ...items]);

const PREFIXED = 0xfc;
const between = (code, low, high) => code >= low && code <= high;

/**
 * Reads one instruction. A prefixed opcode is given as, for example, 0xfd0b. `operand` is a memory
 * access's offset or a call's target. Throws for an opcode that it does not know, so that a new
 * kind of branch or access cannot pass unseen.
 */
export function readInstruction(reader) {
  let code = reader.byte();
  if (code >= PREFIXED) code = code * 256 + reader.number();
  const among = (...ranges) => ranges.some(([low, high = low]) => between(code, low, high));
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
    !among([0xfd0e, 0xfdff])
  ) {
    throw new Error(`unknown WASM opcode 0x${code.toString(16)}`);
  }
  return { code, operand };
}
