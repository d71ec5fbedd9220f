/**
 * An engine without relaxed SIMD rejects a module that has any of it. So in the built modules, each
 * f64x2.relaxed_nmadd gives way to a stand-in, `drop drop nop`, which also takes three bytes and
 * leaves one vector of three. ts/backend/relaxed.ts puts the instruction back where it is known.
 * Elsewhere the stand-in fails the test in core-c/arith/float64.h, and the float kernel stays off.
 */
import { RELAXED_NMADD, Reader, SECTION, readInstruction } from './binary.mjs';

const STAND_IN = Buffer.of(0x1a, 0x1a, 0x01);

/** @type {(module: Uint8Array) => boolean} */
export const hasStandIns = (module) => Buffer.from(module).includes(STAND_IN);

/** The bytes of each relaxed instruction, as views. @type {(module: Uint8Array) => Generator<Uint8Array>} */
function* relaxedInstructions(module) {
  const file = new Reader(module);
  file.take(8);
  while (!file.done) {
    const id = file.byte();
    const section = new Reader(file.block());
    if (id !== SECTION.code) continue;
    for (const body of section.list(() => section.block())) {
      const code = new Reader(body);
      code.list(() => [code.number(), code.byte()]);
      while (!code.done) {
        const start = code.at;
        if (readInstruction(code).code === RELAXED_NMADD) yield body.subarray(start, code.at);
      }
    }
  }
}

/** @type {(module: Uint8Array) => Uint8Array<ArrayBuffer>} */
export function withStandIns(module) {
  // The loader searches for the stand-in's bytes, and would change these too.
  if (hasStandIns(module)) throw new Error('the bytes of the stand-in occur in the module already');
  const result = Uint8Array.from(module);
  for (const instruction of relaxedInstructions(result)) instruction.set(STAND_IN);
  return result;
}
