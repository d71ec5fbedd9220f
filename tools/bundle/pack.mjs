/**
 * Embeds a module in ASCII, in a form that gzip and brotli compress well. tools/wasm/unpack.c is
 * the inverse. Base64 cuts across bytes, which hides their repeats, and code that differs only in
 * its operands does not repeat at all. So the text is five streams, and then the forms:
 *
 *   outline   The module's bytes, with BODY in place of each function's instructions. REPEAT stands
 *             for the last two bytes again: tables of 16-bit lanes have many such repeats, and gzip
 *             sees none of under three bytes.
 *   offsets   For each memory access, how far its offset is from the last one of the same form.
 *   operands  The bytes of all other operands.
 *   locals    For each use of a local, how many others have been used since it last was.
 *   code      The number of each instruction's form, and OUTLINE after each function.
 *   forms     Each kind of instruction: its bytes, with the mark of a stream for each operand.
 *
 * Offsets and locals start afresh in each function, so equal functions give equal text.
 */
import { Reader, SECTION, readInstruction } from '../wasm/binary.mjs';

/** The marks. The last five stand for the streams, in order, and END also ends each part. */
const [STOP, REPEAT, BODY, OUTLINE, OFFSET, OPERAND, LOCAL, END] = "!&'()*+,";

/** The size of the tables in unpack.c. */
const MAX_FORMS = 1024;

/**
 * A number's low six bits are one of the characters '?' to '~', starting from 'a', so that the
 * common numbers are letters that the code around them also uses. The rest goes before that, in
 * digits that count from 1 to 10.
 * @type {(n: number) => string}
 */
function textOf(n) {
  let text = String.fromCharCode(63 + ((n + 34) % 64));
  for (let high = Math.floor(n / 64); high > 0; high = Math.floor((high - 1) / 10)) {
    text = ((high - 1) % 10) + text;
  }
  return text;
}

/** @type {(bytes: Uint8Array) => string} */
const spell = (bytes) => bytes.reduce((text, byte) => text + textOf(byte), '');

/** @type {(bytes: Uint8Array) => string} */
function spellWithRepeats(bytes) {
  let text = '';
  for (let at = 0; at < bytes.length;) {
    const repeats = at >= 2 && bytes[at] === bytes[at - 2] && bytes[at + 1] === bytes[at - 1];
    text += repeats ? REPEAT : textOf(bytes[at] ?? 0);
    at += repeats ? 2 : 1;
  }
  return text;
}

/** Bit 0 says that the step is in vectors and not in bytes, and bit 1 that it is backwards. @type {(step: number) => string} */
function textOfStep(step) {
  const [size, inVectors] = step % 16 ? [step, 0] : [step / 16, 1];
  return textOf((size < 0 ? 4 * ~size + 2 : 4 * size) + inVectors);
}

/** @typedef {{ outline: string, offsets: string, operands: string, locals: string, bodies: string[][] }} Streams */

/** Reads a function's instructions, adds their operands to the streams, and returns their forms. @type {(body: Reader, streams: Streams) => string[]} */
function formsOf(body, streams) {
  const recent = Array.from({ length: 256 }, (_, i) => i);
  /** @type {Map<string, number>} */
  const lastOffsets = new Map();
  const forms = [];
  while (!body.done) {
    const start = body.at;
    const { code, operand = 0 } = readInstruction(body);
    const bytes = body.bytes.subarray(start, body.at);
    const opcodeLength = code < 256 ? 1 : code % 256 < 128 ? 2 : 3;
    if (code >= 0x20 && code <= 0x22 && bytes.length === 2) {
      const rank = recent.indexOf(operand);
      recent.copyWithin(1, 0, rank)[0] = operand;
      streams.locals += textOf(rank);
      forms.push(textOf(code) + LOCAL);
    } else if ((code >= 0x28 && code <= 0x3e) || (code >= 0xfd00 && code <= 0xfd0b)) {
      // The byte after the opcode is the alignment.
      const form = spell(bytes.subarray(0, opcodeLength + 1)) + OFFSET;
      streams.offsets += textOfStep(operand - (lastOffsets.get(form) ?? 0));
      lastOffsets.set(form, operand);
      forms.push(form);
    } else {
      streams.operands += spell(bytes.subarray(opcodeLength));
      const marks = String(OPERAND).repeat(bytes.length - opcodeLength);
      forms.push(spell(bytes.subarray(0, opcodeLength)) + marks);
    }
  }
  return forms;
}

/** @type {(module: Uint8Array) => Streams} */
function streamsOf(module) {
  /** @type {Streams} */
  const streams = { outline: '', offsets: '', operands: '', locals: '', bodies: [] };
  const file = new Reader(module);
  let copied = 0;
  for (file.take(8); !file.done;) {
    if (file.byte() !== SECTION.code) {
      file.block();
      continue;
    }
    file.number();
    file.list(() => {
      const body = new Reader(file.block());
      body.list(() => [body.number(), body.byte()]);
      const start = file.at - body.bytes.length + body.at;
      streams.outline += spellWithRepeats(module.subarray(copied, start)) + BODY;
      streams.bodies.push(formsOf(body, streams));
      copied = file.at;
    });
  }
  streams.outline += spellWithRepeats(module.subarray(copied)) + STOP;
  return streams;
}

/**
 * Packs modules that may have code in common, and gives a form the same number in all of them. Each
 * offset must be in its shortest encoding, as wasm-opt leaves it, or it will come back shortened.
 * @type {(modules: Uint8Array[]) => string[]}
 */
export function packAlike(modules) {
  const all = modules.map(streamsOf);
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const form of all.flatMap(({ bodies }) => bodies.flat())) {
    uses.set(form, (uses.get(form) ?? 0) + 1);
  }
  if (uses.size > MAX_FORMS) throw new Error('a module has too many forms for unpack.c');
  const ranked = [...uses].sort((a, b) => b[1] - a[1]).map(([form]) => form);
  const numbers = new Map(ranked.map((form, i) => [form, textOf(i)]));
  return all.map(({ outline, offsets, operands, locals, bodies }) => {
    const own = new Set(bodies.flat());
    const forms = ranked.map((form) => (own.has(form) ? form : ''));
    const code = bodies.map((body) => body.map((form) => numbers.get(form)).join('') + OUTLINE);
    return [outline, offsets, operands, locals, code.join(''), '', ...forms, ''].join(END);
  });
}

/** @type {(module: Uint8Array) => string} */
export const pack = (module) => packAlike([module]).join('');
