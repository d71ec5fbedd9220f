/** Loads a module of the core on the chosen backend, at its first use. */
import { instantiate, instantiateOffThread } from '#engine';
import { type Code, type CoreModule, addJsModule, imported, jsModules } from './registry.js';
import { choice, choose, unavailable } from './select.js';

interface Definition<Operations> extends Pick<CoreModule, 'name' | 'fallback'> {
  stack: number;
  code: Code;
  bind(exports: object, stack: number): Operations;
}

/** Returns a function that gives the module's operations. */
export function defineCore<Operations>(definition: Definition<Operations>): () => Operations {
  const { name, fallback, code, bind } = definition;
  let operations: Operations | undefined;
  let compiling: Promise<void> | undefined;

  function start({ exports, stack = definition.stack }: { exports: object; stack?: number }) {
    choice.inUse = true;
    return bind(exports, stack);
  }

  // The probe passed, so the engine is short of memory, or limits what a main thread may compile.
  function failed(advice: string, cause: unknown): never {
    if (!choice.inUse) choice.backend = undefined;
    return unavailable(`the ${name} module will not load; try ${advice}the js backend`, cause);
  }

  function load(): Operations {
    const backend = choose([module]);
    if (backend === 'native') {
      choice.inUse = true;
      return choice.addon as Operations;
    }
    try {
      return start(backend === 'js' ? jsModules[name]!() : instantiate(code.wasm()));
    } catch (cause) {
      return failed('await init() before its first use, or ', cause);
    }
  }

  async function compile(): Promise<void> {
    const instance = await instantiateOffThread(code.wasm());
    // Meanwhile a synchronous call may have loaded it, or another module's failure undone the choice.
    if (choice.backend === 'wasm') operations ??= start(instance);
  }

  const module: CoreModule = {
    name,
    fallback,
    async preload() {
      if (operations) return;
      compiling ??= compile().finally(() => (compiling = undefined));
      await compiling.catch((cause) => failed('', cause));
    },
    unload: () => (operations = undefined),
  };
  imported.push(module);
  if (code.js) addJsModule(name, code.js);
  return () => (operations ??= load());
}
