/**
 * run.mjs [NAME=VALUE]... PROGRAM [ARGUMENT]...: as `env`, for a program from build.mjs. It can read
 * each file that a value or an argument names.
 */
import { existsSync, readFileSync } from 'node:fs';
import { u32 } from '../../../support/workload/calls.mjs';
import { startMachine } from './machine.mjs';

const words = process.argv.slice(2);
const first = words.findIndex((word) => !word.includes('='));
const [program, ...args] = words.slice(first);
const texts = [
  ...words.slice(0, first).map((word) => word.split('=')),
  ...['program', ...args].entries(),
];
const paths = texts.map(([, text]) => text).filter((text) => text[0] === '/' && existsSync(text));
const entries = [
  ...texts.map(([name, text]) => [name, Buffer.from(`${text}\0`)]),
  ...paths.map((path) => [path, readFileSync(path)]),
].flatMap(([name, bytes]) => [Buffer.from(`${name}\0`), u32(bytes.length), bytes]);

const message = Buffer.concat([u32(0), ...entries]);
message.writeUInt32LE(message.length);
const { status, output } = startMachine(program).resume(message);
console.log(output.replace(/<bochs:\d+> */g, ''));
process.exitCode = status;
