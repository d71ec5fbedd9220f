/**
 * Gives the functions that wasm2js wrote a memory whose views are constants.
 *
 * wasm2js keeps its views in variables, to renew them when memory grows, so an engine must load and
 * check a view before it uses one. A `const` in a function that has run once is built into the
 * optimised code, with its length and address. Here growth makes the functions anew instead.
 *
 * Floats go through the DataView, since a Compartment of SES has no Float32Array or Float64Array.
 */

const PAGE = 65536;

/**
 * Bytes at a constant address just above the stack, which the binding wipes as part of it. C has
 * the first of them, for Keccak's state. wasm2js passes through the rest to read a double's bits.
 */
export const ROOM_FOR_C = 400;
export const ROOM = ROOM_FOR_C + 16;

/** Room for every call of a KEM or a cipher, whose long messages come in pieces, without growth. */
const SPARE_PAGES = 4;

/** @type {(text: string, pattern: RegExp) => string} */
function part(text, pattern) {
  const found = pattern.exec(text)?.[1];
  if (found === undefined) throw new Error(`wasm2js wrote nothing like ${pattern}`);
  return found;
}

/**
 * Returns an ES module whose default export makes an instance.
 * @type {(text: string, stack: number) => string}
 */
export function wrap(text, stack) {
  const preamble = part(text, /^(.*?)^function asmFunc/ms);
  const data = /^.*?^function initActiveSegments.*?^}$/ms.exec(preamble)?.[0] ?? '';
  const bytes = Number(part(text, /^ var buffer = new ArrayBuffer\((\d+)\);$/m));
  const declarations = text.matchAll(/^ var ((?:HEAP(?!F)|Math_)\w+ = .*)$/gm);
  const constants = [...declarations].map(([, line]) => line);
  const scratch = stack + ROOM_FOR_C;
  const code = part(text, /^ (var __stack_pointer = .*?)^ function __wasm_memory_size/ms);
  const exported = part(text, /^ {2}("rk_.*?)^ };$/ms);
  const helpers = preamble
    .slice(data.length)
    .replace('var bufferView;', '')
    .replace('var scratchBuffer = new ArrayBuffer(16);', '')
    .replace(/var f\d+ScratchView = .*/g, '')
    .replace('f64ScratchView[0] = value', `view.setFloat64(${scratch}, value, true)`)
    .replace('f64ScratchView[0]', `view.getFloat64(${scratch}, true)`)
    .replace('(scratchBuffer)', `(buffer, ${scratch}, 2)`)
    .replace(/throw ("[^"]*")/g, 'throw new RangeError($1)')
    .replaceAll('bufferView', 'HEAPU8');
  if (/scratchBuffer|ArrayBuffer|f\d+ScratchView/.test(helpers))
    throw new Error('wasm2js keeps bytes outside the memory');
  return `export default function () {
    ${data}
    function link(buffer) {
      ${constants.map((line) => `const ${line}`).join('\n')}
      const view = new DataView(buffer);
      ${helpers}
      ${code.replace(/^ (bufferView = HEAPU8|initActiveSegments\(imports\));$/gm, '')}
      return {
        // The binding resets this to the end of all that it wipes.
        __stack_pointer: { set value(top) { __stack_pointer = top - ${ROOM}; } },
        ${exported}
      };
    }
    const memory = {
      buffer: new ArrayBuffer(${bytes + SPARE_PAGES * PAGE}),
      grow(pages) {
        const larger = new Uint8Array(memory.buffer.byteLength + pages * ${PAGE});
        larger.set(new Uint8Array(memory.buffer));
        memory.buffer = larger.buffer;
        Object.assign(exports, link(memory.buffer));
      },
    };
    ${data && 'bufferView = new Uint8Array(memory.buffer); initActiveSegments();'}
    const exports = { memory, ...link(memory.buffer) };
    return { exports, stack: ${stack + ROOM} };
  }`;
}
