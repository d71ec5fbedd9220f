/** Runs single calls on a WASM module, each from clean memory and at fixed addresses. */
import { symbolOf } from '../../../tools/bindings/table.mjs';
import { isRead, sizeFor } from '../../../test/workload/calls.mjs';

const PAGE = 65536;
const align = (address) => Math.ceil(address / 64) * 64;

export class Machine {
  constructor(bytes, stack, imports) {
    this.exports = new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports;
    this.stack = stack;
    this.base = align(this.exports.__heap_base.value);
    this.view = new DataView(this.exports.memory.buffer);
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
    memory.grow(Math.max(0, Math.ceil((end - memory.buffer.byteLength) / PAGE)));
    this.view = new DataView(memory.buffer);
    const heap = new Uint8Array(memory.buffer).fill(0, 0, this.stack).fill(0, this.base, end);
    for (const [bytes, at] of inputs) heap.set(bytes, at);
    return this.exports[symbolOf(operation.name)](...raw);
  }
}
