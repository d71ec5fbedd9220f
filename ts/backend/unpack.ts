/** Decodes a module that tools/bundle/pack.mjs has embedded, by running tools/wasm/unpack.c. */
import { instantiate } from './engine.js';
import { unpacker } from './unpacker.js';

interface Unpacker {
  memory: WebAssembly.Memory;
  unpack(text: number): number;
}

/** Past the unpacker's own variables. */
const TEXT_AT = 65536;

function putCodes(text: string, target: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  for (let i = 0; i < text.length; i++) target[i] = text.charCodeAt(i);
  return target;
}

/** Each space in `own` stands for the next passage of `common`: see tools/bundle/share.mjs. */
export function unpack(own: string, common = ''): Uint8Array<ArrayBuffer> {
  const passages = common.split(' ');
  let text = '';
  for (const piece of own.split(' ')) text += piece + (passages.shift() ?? '');
  const { exports } = instantiate(putCodes(unpacker, new Uint8Array(unpacker.length)));
  const { memory, unpack } = exports as object as Unpacker;
  const heap = new Uint8Array(memory.buffer);
  const Encoder = globalThis.TextEncoder as typeof TextEncoder | undefined;
  if (Encoder?.prototype.encodeInto) new Encoder().encodeInto(text, heap.subarray(TEXT_AT));
  else putCodes(text, heap.subarray(TEXT_AT));
  // A copy, since each memory holds gigabytes of addresses until it is collected.
  return heap.slice(TEXT_AT + text.length, unpack(TEXT_AT));
}
