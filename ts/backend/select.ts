/** Chooses one backend for the whole program. */
import { probeWasm } from '#engine';
import { MAY_HAVE_ADDON, beforeSnapshot, demandedBackend } from '#platform';
import { RingkexError } from '../check/errors.js';
import { expectOneOf } from '../check/options.js';
import { loadAddon } from './addon.js';
import { type CoreModule, imported, jsModules } from './registry.js';

/** The addon, WASM SIMD, or plain JavaScript. */
export type Backend = 'native' | 'wasm' | 'js';

/** @internal */
export const choice: {
  backend?: Backend | undefined;
  /** Whether the program has been told of the backend, or has run on it. Until then it may change. */
  inUse?: boolean;
  addon?: object;
} = {};

/** @internal */
export function unavailable(message: string, cause?: unknown): never {
  const reason = cause ? ` (${(cause as Error).message})` : '';
  throw new RingkexError('UNAVAILABLE', message + reason, { cause });
}

/** @internal */
export const optionalBackend = (what: string, value: unknown): Backend | undefined =>
  value === undefined ? value : expectOneOf<Backend>(what, value, ['native', 'wasm', 'js']);

const WASM_FIX = "a content security policy must allow 'wasm-unsafe-eval' in script-src";

/** Throws unless the program has a js module for each of `needed`, and at least one in all. */
function expectJsModules(needed: CoreModule[], cause: unknown): void {
  const missing = needed.find(({ name }) => !jsModules[name]);
  if (!missing && Object.keys(jsModules).length > 0) return;
  const fallback = (missing ?? imported[0])?.fallback ?? 'ringkex/fallback';
  unavailable(
    `add import '${fallback}' to run without WebAssembly SIMD; to run with it, ${WASM_FIX}`,
    cause,
  );
}

/** The demanded backend, or else the best that loads, with the reason why WASM did not. */
function firstThatLoads(demanded: Backend | undefined): [Backend, cause?: unknown] {
  // A page's first exception takes a millisecond, so a page tries the addon only if told to.
  if (demanded ? demanded === 'native' : MAY_HAVE_ADDON) {
    try {
      choice.addon = loadAddon();
      return ['native'];
    } catch (cause) {
      if (demanded) unavailable('the native backend will not load', cause);
    }
  }
  if (demanded === 'js') return ['js'];
  try {
    probeWasm();
    return ['wasm'];
  } catch (cause) {
    const needs = `it needs WebAssembly SIMD, and ${WASM_FIX}`;
    if (demanded) unavailable(`the wasm backend will not load: ${needs}`, cause);
    return ['js', cause];
  }
}

function forgetChoice(): void {
  choice.backend = undefined;
  choice.inUse = false;
  for (const module of imported) module.unload();
}

/**
 * @internal Fixes the backend. `needed` are the modules that are about to be used, and `option` is
 * from `init`. A failure fixes nothing, so the program can import a fallback and try again.
 */
export function choose(needed: CoreModule[], option?: Backend): Backend {
  const chosen = choice.backend;
  const demanded = chosen ?? optionalBackend('RINGKEX_BACKEND', demandedBackend()) ?? option;
  if (option && option !== demanded) {
    const why = chosen ? 'is already in use: call init() first' : 'is demanded by RINGKEX_BACKEND';
    throw new RingkexError(
      'INVALID_PARAMETER',
      `cannot use the ${option} backend, as ${demanded} ${why}`,
    );
  }
  const [best, cause] = chosen ? [chosen] : firstThatLoads(demanded);
  if (best === 'js') expectJsModules(needed, cause);
  // Node has no WebAssembly while it builds a startup snapshot, but the restored program has.
  if (!chosen && !option) beforeSnapshot(forgetChoice);
  return (choice.backend = best);
}

/**
 * The backend in use. The first use of the package, this call included, fixes it.
 *
 * @throws {RingkexError} `UNAVAILABLE` if none will load.
 */
export function backend(): Backend {
  const chosen = choice.backend ?? choose([]);
  choice.inUse = true;
  return chosen;
}
