/** What a runtime offers beyond WASM: here, nothing. The Node build uses platform-node.ts instead. */

/** The backend that the environment demands, if any. */
export function demandedBackend(): string | undefined {
  return undefined;
}

/** Has `action` run before the heap is saved, if the runtime is building a startup snapshot. */
export const beforeSnapshot: (action: () => void) => void = () => {};

/** The addon's operations. Throws the reason if it will not load. */
export function loadAddon(): object {
  throw new Error('the addon needs Node on Linux x64');
}
