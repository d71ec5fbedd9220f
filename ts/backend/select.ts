/** Chooses one backend for the whole program, and loads each module of the core on it. */
import { RingkexError } from '../errors.js';
import { Arena, type Exports } from './arena.js';
import { demandedBackend, loadAddon } from './platform.js';

export type Backend = 'native' | 'wasm' | 'js';

interface Definition<Operations> {
  name: string;
  stack: number;
  /** The module, in base64. */
  wasm: string;
  bind(arena: Arena): Operations;
}

let chosen: Backend | undefined;
let addon: object | undefined;

function choose(demanded: string | undefined): Backend {
  if (demanded === 'wasm') return 'wasm';
  try {
    addon = loadAddon();
    return 'native';
  } catch (cause) {
    if (demanded)
      throw new RingkexError('UNAVAILABLE', `the ${demanded} backend will not load`, { cause });
    return 'wasm';
  }
}

/** The backend in use. The first use of the package, this call included, fixes it. */
export function backend(): Backend {
  return (chosen ??= choose(demandedBackend()));
}

export async function init(options?: { backend?: Backend }): Promise<void> {
  chosen ??= choose(options?.backend ?? demandedBackend());
}

/** Returns a function that gives the module's operations, loading them at its first call. */
export function defineCore<Operations>({
  stack,
  wasm,
  bind,
}: Definition<Operations>): () => Operations {
  let operations: Operations | undefined;
  const load = (): Operations => {
    if (backend() === 'native') return addon as Operations;
    const bytes = Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0));
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
    return bind(new Arena(exports as unknown as Exports, stack));
  };
  return () => (operations ??= load());
}
