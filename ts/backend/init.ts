/** Fixing the backend, and compiling, ahead of the first use. */
import { expectOptions } from '../check/options.js';
import { type CoreModule, imported, jsModules } from './registry.js';
import { type Backend, choice, choose, optionalBackend } from './select.js';

export interface InitOptions {
  /** Use this backend or fail. By default, the best that loads. */
  backend?: Backend | undefined;
}

/** 'ringkex' or 'ringkex/poly', for instance. */
const entryOf = ({ fallback }: CoreModule): string => fallback.split('/fallback')[0]!;

/**
 * The imported modules of those entry points that have no js module at all. One is enough, since a
 * program that uses X-Wing alone may, without tree shaking, import every other scheme with it.
 */
function withoutAnyFallback(): CoreModule[] {
  const served = imported.filter(({ name }) => jsModules[name]).map(entryOf);
  return imported.filter((module) => !served.includes(entryOf(module)));
}

/**
 * Optional. Fixes the backend, and compiles the modules imported so far off the main thread.
 *
 * Rejects with `UNAVAILABLE` if the demanded backend will not load, or none will, and with
 * `INVALID_PARAMETER` if another is already in use.
 */
export async function init(options?: InitOptions): Promise<void> {
  const given = expectOptions("init, as in init({ backend: 'wasm' }),", options, ['backend']);
  if (choose(withoutAnyFallback(), optionalBackend('backend', given.backend)) === 'wasm') {
    await Promise.all(imported.map((module) => module.preload()));
  }
  choice.inUse = true;
}
