/** Restores the relaxed multiply-add in a module's bytes. tools/wasm/stand-ins.mjs took it out. */

const [DROP, NOP] = [26, 1];

/** f64x2.relaxed_nmadd. */
const INSTRUCTION = [253, 136, 2];

/**
 * Changes `bytes` in place, if the engine knows the instruction. Whether it rounds only once is
 * another question, which the module tests for itself.
 */
export function withRelaxedSimd(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  // prettier-ignore
  const known = WebAssembly.validate(Uint8Array.of(
    0, 97, 115, 109, 1, 0, 0, 0, // magic number and version
    1, 6, 1, 96, 1, 123, 1, 123, // types: (v128) -> v128
    3, 2, 1, 0, // one function
    10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, ...INSTRUCTION, 11, // its code: local.get 0, three times
  ));
  for (let at = 0; known && (at = bytes.indexOf(DROP, at + 1)) > 0;) {
    if (bytes[at + 1] === DROP && bytes[at + 2] === NOP) bytes.set(INSTRUCTION, at);
  }
  return bytes;
}
