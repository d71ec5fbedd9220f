/**
 * `#engine` where modules are compiled as they are imported. Such a runtime
 * compiles no bytes, and Next.js refuses to build code that so much as names a way to.
 */
import type { Wasm } from './engine.js';

export const probeWasm = (): void => {};

export const instantiate = (wasm: Wasm): WebAssembly.Instance => new WebAssembly.Instance(wasm);

export const instantiateOffThread = async (wasm: Wasm): Promise<WebAssembly.Instance> =>
  instantiate(wasm);
