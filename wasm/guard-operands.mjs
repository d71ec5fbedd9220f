/**
 * Works round a fault in V8's baseline compiler on x86 CPUs without AVX (Node 20 to 26 at least).
 *
 * SSE instructions overwrite their left operand. For a few WASM instructions, V8 first copies that
 * operand into the result's register, even if the right operand is in that register. It picks the
 * left operand's own register whenever nothing else refers to it, so each such instruction gets a
 * private copy of its left operand: `select(left, left, 1)`. Optimising compilers remove the
 * select, and so would wasm-opt, which is why this rewrites the finished binary.
 */

/** i8x16.swizzle, i16x8.q15mulr_sat_s, i16x8.extmul_high_i8x16_s and _u. */
const AFFECTED = [14, 130, 157, 159];

const SECTION = { type: 1, function: 3, code: 10 };
const [SELECT, LOCAL_GET, LOCAL_SET, LOCAL_TEE, I32_CONST] = [0x1b, 0x20, 0x21, 0x22, 0x41];
const [BULK, SIMD, V128] = [0xfc, 0xfd, 0x7b];

/** @type {(value: number) => number[]} */
const leb = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)]);

/** @type {(bytes: number[]) => number[]} */
const sized = (bytes) => [...leb(bytes.length), ...bytes];

class Reader {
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
    return this.bytes[this.at++] ?? 0;
  }

  /** An unsigned LEB128 number. It also steps over a signed one. @returns {number} */
  number() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  /** @template T @param {() => T} item */
  list(item) {
    return Array.from({ length: this.number() }, item);
  }
}

/**
 * Steps over one instruction, and returns its opcode if it is a SIMD one.
 * @type {(code: Reader) => number | undefined}
 */
function skipInstruction(code) {
  const first = code.byte();
  const opcode = first === BULK || first === SIMD ? code.number() : first;
  /** @type {(low: number, high: number) => boolean} */
  const from = (low, high) => opcode >= low && opcode <= high;
  let [numbers, bytes] = [0, 0];
  if (first === SIMD) {
    if (from(0, 11) || from(84, 93)) numbers = 2; // alignment and offset
    if (from(21, 34) || from(84, 91)) bytes = 1; // a lane
    if (from(12, 13)) bytes = 16; // v128.const, i8x16.shuffle
  } else if (first === BULK) {
    if (from(8, 11)) numbers = opcode % 2 ? 1 : 2; // memory.init, data.drop, memory.copy, memory.fill
  } else if (from(0x02, 0x04) || from(0x0c, 0x0d) || opcode === 0x10) {
    numbers = 1; // blocks, branches, call
  } else if (from(0x20, 0x24) || from(0x3f, 0x42)) {
    numbers = 1; // variables, the memory's size, integer constants
  } else if (from(0x28, 0x3e) || opcode === 0x11) {
    numbers = 2; // loads, stores, call_indirect
  } else if (opcode === 0x0e) {
    numbers = code.number() + 1; // br_table
  } else if (from(0x43, 0x44)) {
    bytes = opcode === 0x43 ? 4 : 8; // float constants
  } else if (!(from(0x45, 0xc4) || [0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, SELECT].includes(opcode))) {
    throw new Error(`unknown WASM opcode 0x${opcode.toString(16)}`);
  }
  while (numbers--) code.number();
  code.take(bytes);
  return first === SIMD ? opcode : undefined;
}

/** @type {(body: Uint8Array, parameters: number) => number[]} */
function guardFunction(body, parameters) {
  const code = new Reader(body);
  const groups = code.list(() => ({ count: code.number(), type: code.byte() }));
  const locals = groups.reduce((sum, { count }) => sum + count, parameters);
  const [left, right] = [leb(locals), leb(locals + 1)];
  const guard = [
    ...[LOCAL_SET, ...right],
    ...[LOCAL_TEE, ...left, LOCAL_GET, ...left, I32_CONST, 1, SELECT],
    ...[LOCAL_GET, ...right],
  ];
  const instructions = [];
  let guarded = false;
  while (!code.done) {
    const start = code.at;
    if (AFFECTED.includes(skipInstruction(code) ?? -1)) {
      instructions.push(...guard);
      guarded = true;
    }
    instructions.push(...body.subarray(start, code.at));
  }
  if (guarded) groups.push({ count: 2, type: V128 });
  const declared = groups.flatMap(({ count, type }) => [...leb(count), type]);
  return [...leb(groups.length), ...declared, ...instructions];
}

/** @type {(module: Uint8Array) => Uint8Array<ArrayBuffer>} */
export function guardOperands(module) {
  const file = new Reader(module);
  const parts = [[...file.take(8)]];
  /** How many parameters each type has, and then each function. @type {number[]} */
  let parameters = [];
  while (!file.done) {
    const id = file.byte();
    const section = new Reader(file.take(file.number()));
    let content = [...section.bytes];
    if (id === SECTION.type) {
      parameters = section.list(() => {
        section.byte();
        const { length } = section.take(section.number());
        section.take(section.number());
        return length;
      });
    } else if (id === SECTION.function) {
      parameters = section.list(() => parameters[section.number()] ?? 0);
    } else if (id === SECTION.code) {
      const bodies = section.list(() => section.take(section.number()));
      const guarded = bodies.flatMap((body, i) => sized(guardFunction(body, parameters[i] ?? 0)));
      content = [...leb(bodies.length), ...guarded];
    }
    parts.push([id, ...sized(content)]);
  }
  const result = Uint8Array.from(parts.flat());
  new WebAssembly.Module(result); // Throws if the rewriting went astray.
  return result;
}
