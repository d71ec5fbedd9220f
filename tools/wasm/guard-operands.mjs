/**
 * Works round a fault in V8's baseline compiler on x86 CPUs without AVX (Node 20 to 26 at least).
 *
 * SSE instructions overwrite their left operand. For a few WASM instructions, V8 first copies that
 * operand into the result's register, even if the right operand is in that register. It picks the
 * left operand's own register whenever nothing else refers to it, so each such instruction gets a
 * private copy of its left operand: `select(left, left, 1)`. Optimising compilers remove the
 * select, and so would wasm-opt, which is why this rewrites the finished binary.
 */
import { Reader, SECTION, block, join, list, readInstruction, unsigned } from './binary.mjs';

/** i8x16.swizzle, i16x8.q15mulr_sat_s, i16x8.extmul_high_i8x16_s and _u. */
const AFFECTED = [0xfd0e, 0xfd82, 0xfd9d, 0xfd9f];

const [SELECT, LOCAL_GET, LOCAL_SET, LOCAL_TEE, I32_CONST] = [0x1b, 0x20, 0x21, 0x22, 0x41];
const V128 = 0x7b;

/** @type {(body: Uint8Array, parameters: number) => Uint8Array} */
function guardFunction(body, parameters) {
  const code = new Reader(body);
  const groups = code.list(() => ({ count: code.number(), type: code.byte() }));
  const locals = groups.reduce((sum, { count }) => sum + count, parameters);
  const [left, right] = [unsigned(locals), unsigned(locals + 1)];
  const guard = [
    ...[LOCAL_SET, ...right],
    ...[LOCAL_TEE, ...left, LOCAL_GET, ...left, I32_CONST, 1, SELECT],
    ...[LOCAL_GET, ...right],
  ];
  const instructions = [];
  let guarded = false;
  while (!code.done) {
    const start = code.at;
    if (AFFECTED.includes(readInstruction(code).code)) {
      instructions.push(...guard);
      guarded = true;
    }
    instructions.push(...body.subarray(start, code.at));
  }
  if (guarded) groups.push({ count: 2, type: V128 });
  return join([list(groups.map(({ count, type }) => [...unsigned(count), type])), instructions]);
}

/** @type {(module: Uint8Array) => Uint8Array<ArrayBuffer>} */
export function guardOperands(module) {
  const file = new Reader(module);
  const parts = [file.take(8)];
  /** How many parameters each type has, and then each function. @type {number[]} */
  let parameters = [];
  while (!file.done) {
    const id = file.byte();
    const section = new Reader(file.block());
    let content = section.bytes;
    if (id === SECTION.type) {
      parameters = section.list(() => {
        section.byte();
        const { length } = section.block();
        section.block();
        return length;
      });
    } else if (id === SECTION.function) {
      parameters = section.list(() => parameters[section.number()] ?? 0);
    } else if (id === SECTION.code) {
      const bodies = section.list(() => section.block());
      content = list(bodies.map((body, i) => block(guardFunction(body, parameters[i] ?? 0))));
    }
    parts.push(join([[id], block(content)]));
  }
  return join(parts);
}
