/** Loads the browser build in separate realms, where a test can watch or corrupt the WASM calls. */
import { createContext, runInContext } from 'node:vm';
import { root } from '../../tools/lib/project.mjs';
import { bundle } from '../../support/bundle.mjs';

/**
 * Resolves to a function that loads a new copy of what `source` exports, as `api`.
 * `engine.fault(name, run, raw, heap)` may stand in for any call of a module.
 */
export async function realmFor(source) {
  const { text } = await bundle(source, root, { globalName: 'api' });
  return function load(crypto = globalThis.crypto) {
    const engine = { calls: 0, memories: [] };
    const realm = createContext({ crypto });
    const webAssembly = runInContext('WebAssembly', realm);
    const { Instance } = webAssembly;
    webAssembly.Instance = function (module) {
      const exports = { ...new Instance(module).exports };
      engine.memories.push(exports.memory);
      for (const [name, run] of Object.entries(exports)) {
        if (typeof run !== 'function') continue;
        exports[name] = (...raw) => {
          engine.calls++;
          if (!engine.fault) return run(...raw);
          return engine.fault(name, () => run(...raw), raw, new Uint8Array(exports.memory.buffer));
        };
      }
      return { exports };
    };
    runInContext(text, realm);
    return { engine, api: realm.api, webAssembly };
  };
}
