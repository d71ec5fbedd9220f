/** `#platform`: what a runtime offers beyond WASM, which here is nothing. Node gets platform-node.ts. */

export const MAY_HAVE_ADDON: boolean = false;

/** The backend that the environment demands, if any. */
export function demandedBackend(): string | undefined {
  return undefined;
}

/** Has `action` run before the heap is saved, if the runtime is building a startup snapshot. */
export const beforeSnapshot: (action: () => void) => void = () => {};

/** A new array that may hold anything. Its maker must write all of it, or else wipe it. */
export const unfilledBytes = (length: number): Uint8Array<ArrayBuffer> => new Uint8Array(length);
