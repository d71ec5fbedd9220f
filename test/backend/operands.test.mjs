/**
 * Runs every two-operand SIMD instruction in V8's baseline compiler, with and without AVX. Once
 * guarded, they must agree: this finds any that tools/wasm/guard-operands.mjs ought to list and does not.
 */
import { expect, test } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';
import { guardOperands } from '../../tools/wasm/guard-operands.mjs';
import { seeded } from '../../support/data.mjs';
import { findNode26, need } from '../../support/needs.mjs';

const section = (id, bytes) => [id, bytes.length, ...bytes];
const load = (address) => [0x41, address, 0xfd, 0, 0, 0];
const [LOCAL, OTHER_LOCAL, TEMPORARY] = [[0x20, 0], [0x20, 1], load(32)];
const OPERANDS = [
  [LOCAL, TEMPORARY],
  [TEMPORARY, LOCAL],
  [LOCAL, OTHER_LOCAL],
  [LOCAL, LOCAL],
];

/** Exports its memory, and starts by storing the result at address 48. */
function moduleOf(opcode, operands, data) {
  const body = [
    ...[1, 2, 0x7b, ...load(0), 0x21, 0, ...load(16), 0x21, 1],
    ...[0x41, 48, ...operands.flat(), 0xfd, opcode | 128, opcode >> 7],
    ...[0xfd, 11, 0, 0, 0x0b],
  ];
  return Uint8Array.from([
    ...[0, 97, 115, 109, 1, 0, 0, 0],
    ...section(1, [1, 0x60, 0, 0]),
    ...section(3, [1, 0]),
    ...section(5, [1, 0, 1]),
    ...section(7, [1, 1, 109, 2, 0]),
    ...section(8, [0]),
    ...section(10, [1, body.length, ...body]),
    ...section(11, [1, 0, 0x41, 0, 0x0b, data.length, ...data]),
  ]);
}

const data = seeded('operands').bytes(48);
const cases = Array.from({ length: 256 - 14 }, (_, i) => 14 + i)
  .flatMap((opcode) =>
    OPERANDS.map((operands) => ({ opcode, bytes: moduleOf(opcode, operands, data) })),
  )
  .filter(({ bytes }) => WebAssembly.validate(bytes));

async function results(node, flags, change) {
  const text = `for (const text of process.argv.slice(1)) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(text, 'hex')));
    console.log(Buffer.from(exports.m.buffer, 48, 16).toString('hex'));
  }`;
  const modules = cases.map(({ bytes }) => Buffer.from(change(bytes)).toString('hex'));
  const lines = (await capture(node, [...flags, '-e', text, ...modules])).trim().split('\n');
  return lines.map((line, i) => `${cases[i].opcode}: ${line}`);
}

test.for(['this Node', 'Node 26'])(
  'guarded instructions are right without AVX in %s',
  async (name, context) => {
    if (process.arch !== 'x64') context.skip('AVX is a feature of x86');
    const node = name === 'Node 26' ? need(context, findNode26(), name) : process.execPath;
    const expected = await results(node, ['--no-liftoff'], (bytes) => bytes);
    expect(expected.length).toBeGreaterThan(400);
    expect(await results(node, ['--liftoff-only', '--no-enable-avx'], guardOperands)).toEqual(
      expected,
    );
  },
);
