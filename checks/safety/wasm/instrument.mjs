/**
 * Rewrites a finished module so that it reports whatever could affect its timing. The original
 * instructions all stay, in order, and no optimiser runs afterwards. The copy imports:
 *
 *   probe.see(site, word)          before each condition, address, length or division operand
 *   probe.stored(address, length)  after each write to memory
 */
import {
  Reader,
  SECTION,
  block,
  join,
  list,
  readInstruction,
  signed,
  unsigned,
} from '../../../tools/wasm/binary.mjs';
import { instantiate } from './machine.mjs';

const [I32, I64, F32, F64, V128] = [0x7f, 0x7e, 0x7d, 0x7c, 0x7b];
const TYPES = [I32, I64, F32, F64, V128];
const SLOTS = 3;
const [SEE, STORED, IMPORTS] = [0, 1, 2];
const [CALL, GET, SET, CONST, ADD] = [0x10, 0x20, 0x21, 0x41, 0x6a];

/** Instruction sequences that each turn a value into one of its 32-bit words. */
const halves = (...toI64) => [
  [...toI64, 0xa7],
  [...toI64, 0x42, 32, 0x88, 0xa7],
];
const WORDS = {
  [I32]: [[]],
  [I64]: halves(),
  [F32]: [[0xbc]],
  [F64]: halves(0xbd),
  [V128]: [0, 1, 2, 3].map((lane) => [0xfd, 0x1b, lane]),
};

/** By opcode: the operands on top of the stack, which of them are reported, and bytes written. */
const PROBES = new Map();
function watch(kind, codes, operands, { seen = operands.keys(), width } = {}) {
  const probe = { kind, operands, seen: [...seen], width };
  for (const code of codes) PROBES.set(code, probe);
}
const range = (low, high) => Array.from({ length: high - low + 1 }, (_, i) => low + i);

watch('branch', [0x04, 0x0d, 0x0e, 0x11], [I32]);
watch('select', [0x1b], [I32]);
watch('address', [...range(0x28, 0x35), ...range(0xfd00, 0xfd0a), 0xfd5c, 0xfd5d], [I32]);
watch('address', range(0xfd54, 0xfd57), [I32, V128], { seen: [0] });
for (const [type, widths] of [
  [I32, { 0x36: 4, 0x3a: 1, 0x3b: 2 }],
  [I64, { 0x37: 8, 0x3c: 1, 0x3d: 2, 0x3e: 4 }],
  [F32, { 0x38: 4 }],
  [F64, { 0x39: 8 }],
  [V128, { 0xfd0b: 16, 0xfd58: 1, 0xfd59: 2, 0xfd5a: 4, 0xfd5b: 8 }],
]) {
  for (const [code, width] of Object.entries(widths)) {
    watch('address', [Number(code)], [I32, type], { seen: [0], width });
  }
}
watch('address', [0xfc0a], [I32, I32, I32], { width: 'last operand' }); // memory.copy
watch('address', [0xfc0b], [I32, I32, I32], { seen: [0, 2], width: 'last operand' }); // memory.fill
watch('division', range(0x6d, 0x70), [I32, I32]);
watch('division', range(0x7f, 0x82), [I64, I64]);
watch('division', [0x95], [F32, F32]);
watch('division', [0xa3], [F64, F64]);
watch('division', [0xfde7, 0xfdf3], [V128, V128]);
// Square roots run on the divider too.
watch('division', [0x91], [F32]);
watch('division', [0x9f], [F64]);
watch('division', [0xfde3, 0xfdef], [V128]);

function rewriteFunction(body, parameterCount, addSite) {
  const reader = new Reader(body);
  const locals = reader.list(() => [reader.number(), reader.byte()]);
  const firstSlot = locals.reduce((sum, [count]) => sum + count, parameterCount);
  const declared = [...locals, ...TYPES.map((type) => [SLOTS, type])];
  const out = [...list(declared.map(([count, type]) => [...unsigned(count), type]))];

  while (!reader.done) {
    const start = reader.at;
    const { code, operand } = readInstruction(reader);
    const original = body.subarray(start, reader.at);
    const probe = PROBES.get(code);
    if (!probe) {
      out.push(...(code === CALL ? [CALL, ...unsigned(operand + IMPORTS)] : original));
      continue;
    }
    const { kind, operands, seen, width } = probe;
    const site = signed(addSite(kind, start));
    const slots = operands.map((type, i) => unsigned(firstSlot + SLOTS * TYPES.indexOf(type) + i));
    for (const slot of slots.toReversed()) out.push(SET, ...slot);
    for (const i of seen) {
      for (const word of WORDS[operands[i]]) {
        out.push(CONST, ...site, GET, ...slots[i], ...word, CALL, SEE);
      }
    }
    for (const slot of slots) out.push(GET, ...slot);
    out.push(...original);
    if (typeof width === 'number') {
      out.push(GET, ...slots[0], CONST, ...signed(operand), ADD, CONST, width, CALL, STORED);
    } else if (width) out.push(GET, ...slots[0], GET, ...slots[2], CALL, STORED);
  }
  return block(out);
}

/** Returns the copy, as a Tracer takes it. Its `sites` are the kind and place of each probe. */
export function instrument(module, stack) {
  const file = new Reader(module);
  const parts = [file.take(8)];
  const sites = [];
  const emit = (id, content) => parts.push([id], block(content));
  let types, signatures;

  while (!file.done) {
    const id = file.byte();
    const content = file.block();
    const section = new Reader(content);
    const shifted = () => unsigned(section.number() + IMPORTS);
    if (id === SECTION.import || id === SECTION.start) {
      throw new Error('a shipped module has no imports and no start function');
    } else if (id === SECTION.type) {
      types = section.list(() => (section.byte(), [section.block(), section.block()]));
      const all = [...types, [[I32, I32], []]];
      emit(id, list(all.map((type) => join([[0x60], ...type.map(block)]))));
      const imported = (name) =>
        join([block(Buffer.from('probe')), block(Buffer.from(name)), [0], unsigned(types.length)]);
      emit(SECTION.import, list(['see', 'stored'].map(imported)));
    } else if (id === SECTION.export) {
      const exported = () => {
        const [name, kind] = [section.block(), section.byte()];
        return join([block(name), [kind], kind === 0 ? shifted() : unsigned(section.number())]);
      };
      emit(id, list(section.list(exported)));
    } else if (id === SECTION.element) {
      // The linker writes one form only: flags 0, `i32.const 1`, `end`, then the functions.
      emit(id, list(section.list(() => join([section.take(4), list(section.list(shifted))]))));
    } else if (id === SECTION.code) {
      const rewritten = (_, index) => {
        const body = section.block();
        const base = body.byteOffset - module.byteOffset;
        const placeOf = (at) => `in function ${index}, at offset 0x${(base + at).toString(16)}`;
        const addSite = (kind, at) => sites.push({ kind, place: placeOf(at) }) - 1;
        return rewriteFunction(body, types[signatures[index]][0].length, addSite);
      };
      emit(id, list(section.list(rewritten)));
    } else {
      if (id === SECTION.function) signatures = section.list(() => section.number());
      emit(id, content);
    }
  }
  const bytes = join(parts);
  return { sites, start: (probe) => ({ exports: instantiate(bytes, { probe }), stack }) };
}
