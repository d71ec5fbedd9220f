/** `#engine`: how a module is started as WebAssembly. Edge runtimes get engine-edge.ts instead. */

/** Bytes; or a compiled module, where the runtime compiles only imports. */
export type Wasm = Uint8Array<ArrayBuffer> | WebAssembly.Module;

/**
 * Throws unless this runtime compiles WASM SIMD from bytes, and can give it a memory: V8 reserves
 * gigabytes of addresses for each, which `ulimit -v` may forbid.
 */
export function probeWasm(): void {
  // prettier-ignore
  new WebAssembly.Module(Uint8Array.of(
    0, 97, 115, 109, 1, 0, 0, 0, // magic number and version
    1, 4, 1, 96, 0, 0, // types: () -> ()
    3, 2, 1, 0, // one function
    10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11, // its code: i32.const 0, i8x16.splat, drop, end
  ));
  new WebAssembly.Memory({ initial: 1 });
}

export function instantiate(wasm: Wasm): WebAssembly.Instance {
  return new WebAssembly.Instance(new WebAssembly.Module(wasm as BufferSource));
}

export async function instantiateOffThread(wasm: Wasm): Promise<WebAssembly.Instance> {
  return WebAssembly.instantiate(await WebAssembly.compile(wasm as BufferSource));
}
