/**
 * Intercepts the built package's calls to the addon and to WASM. Install a hook before the package
 * first loads a backend.
 */
import { symbolOf } from '../../tools/bindings/table.mjs';
import { isWritten, operations, sizeFor } from './calls.mjs';

const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** By parameter: the number, or where the buffer lies in linear memory. */
function placesOf(operation, raw) {
  const queue = [...raw];
  const places = operation.params.map(({ kind, size }) => {
    if (kind === 'number') return queue.shift() >>> 0;
    return { at: queue.shift(), length: size === undefined ? queue.shift() : undefined };
  });
  operation.params.forEach((param, i) => {
    if (param.kind !== 'number') places[i].length ??= sizeFor(operation, param, places);
  });
  return places;
}

function observe({ name, params }, views, run) {
  const args = views.map((view, i) => {
    if (params[i].kind === 'scratch') return undefined;
    return typeof view === 'number' ? view : view.slice();
  });
  const status = run();
  const results = params.map((param, i) => (isWritten(param) ? views[i].slice() : undefined));
  return { name, status, args, results };
}

/** The sentinel's calls come at set counts, and belong to no step of a workload. */
export const fromSentinel = () => /\bat answerOf\b/.test(new Error().stack);

/** Calls `onCall(call, { memory, places })` as each export returns, before the binding wipes. */
export function interceptWasm(onCall, onLoad = () => {}) {
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (module, imports) {
    const exports = { ...new Instance(module, imports).exports };
    const { memory } = exports;
    onLoad(exports);
    for (const operation of operations.values()) {
      const run = exports[symbolOf(operation.name)];
      if (!run) continue;
      exports[symbolOf(operation.name)] = (...raw) => {
        if (fromSentinel()) return run(...raw);
        const places = placesOf(operation, raw);
        const views = places.map((place) =>
          typeof place === 'number' ? place : new Uint8Array(memory.buffer, place.at, place.length),
        );
        const call = observe(operation, views, () => run(...raw));
        onCall(call, { memory, places });
        return call.status;
      };
    }
    return { exports };
  };
}

/** Makes the package load the addon at `path` instead of its own. */
export function substituteAddon(path, adapt = () => {}) {
  const { dlopen } = process;
  process.dlopen = (addon) => {
    dlopen(addon, path);
    adapt(addon.exports);
  };
}

/** As `substituteAddon`, reporting each call. Randomness is drawn here, so that it is seen. */
export function interceptAddon(path, onCall) {
  substituteAddon(path, (exports) => {
    for (const operation of operations.values()) {
      const run = exports[operation.name];
      exports[operation.name] = (...given) => {
        const views = operation.params.map((param, i) => {
          if (param.kind === 'random') {
            given[i] ??= crypto.getRandomValues(new Uint8Array(sizeFor(operation, param, given)));
          }
          if (param.optional && i >= given.length) return new Uint8Array();
          return ArrayBuffer.isView(given[i]) ? bytesOf(given[i]) : given[i];
        });
        const call = observe(operation, views, () => run(...given));
        onCall(call);
        return call.status;
      };
    }
  });
}
