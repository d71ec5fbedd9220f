/** Runs single calls on a WASM or js module, each from clean memory and at fixed addresses. */
import { symbolOf } from '../../../tools/bindings/table.mjs';
import { isRead, sizeFor } from '../../../support/workload/calls.mjs';

const PAGE = 65536;
const align = (address) => Math.ceil(address / 64) * 64;

export const instantiate = (bytes, imports) =>
  new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports;

export class Machine {
  constructor({ exports, stack, otherBuffers = [] }) {
    this.otherBuffers = otherBuffers;
    this.exports = exports;
    this.stack = stack;
    this.base = align(this.exports.__heap_base.value);
    this.view = new DataView(this.exports.memory.buffer);
  }

  /** A copy of all that the binding never wipes: the constants, and a js module's own arrays. */
  unwiped() {
    const constants = new Uint8Array(this.exports.memory.buffer).subarray(this.stack, this.base);
    return Buffer.concat([constants, ...this.otherBuffers.map((buffer) => new Uint8Array(buffer))]);
  }

  /** Returns the operation's status. */
  run(operation, args) {
    const raw = [];
    const inputs = [];
    let end = this.base;
    operation.params.forEach((param, i) => {
      if (param.kind === 'number') return raw.push(args[i]);
      const size = sizeFor(operation, param, args) ?? args[i].length;
      raw.push(end, ...(param.size === undefined ? [size] : []));
      if (isRead(param)) inputs.push([args[i], end]);
      end = align(end + size);
    });
    const { memory } = this.exports;
    const lacking = end - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
    this.view = new DataView(memory.buffer);
    const heap = new Uint8Array(memory.buffer).fill(0, 0, this.stack).fill(0, this.base, end);
    for (const [bytes, at] of inputs) heap.set(bytes, at);
    return this.exports[symbolOf(operation.name)](...raw);
  }
}
