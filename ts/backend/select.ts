/** Chooses one backend for the whole program, and loads each module of the core on it. */
import { type ErrorCode, RingkexError } from '../check/errors.js';
import { expectOptions, refuseExtra } from '../check/options.js';
import { loadAddon } from './addon.js';
import { type Wasm, instantiate, instantiateOffThread, probeWasm } from './engine.js';
import { MAY_HAVE_ADDON, beforeSnapshot, demandedBackend } from './platform.js';

/** The AVX2 addon, WASM SIMD, or plain JavaScript. */
export type Backend = 'native' | 'wasm' | 'js';

export interface InitOptions {
  /** Use this backend or fail. By default, the best that loads. */
  backend?: Backend | undefined;
}

/** @internal Instantiates a module's plain JavaScript translation, which has a stack size of its own. */
export type Translation = () => { exports: object; stack: number };

/** A module's code. Nothing is read or decoded until one of these is called. */
interface Code {
  wasm(): Wasm;
  /** Present in Node. Elsewhere it comes from a fallback import. */
  js?: Translation;
}

interface Definition<Operations> {
  name: string;
  /** The import that supplies the module's translation. */
  fallback: string;
  stack: number;
  code: Code;
  bind(exports: object, stack: number): Operations;
}

/** Best first. */
const BACKENDS: readonly unknown[] = ['native', 'wasm', 'js'];

interface Loader {
  /** Loads the module ahead of its first use. */
  preload(): Promise<void>;
  /** Drops its operations, so that the next use loads it again. */
  unload(): void;
}

/** The modules imported so far. */
const imported = new Map<Definition<unknown>, Loader>();
const translations: Record<string, Translation | undefined> = {};
let chosen: Backend | undefined;
/** Whether the program has been told of `chosen`, or has run on it. Until then it may change. */
let settled = false;
let addon: object | undefined;

/** @internal What a fallback import does. */
export function addTranslation(name: string, translation: Translation): void {
  translations[name] = translation;
}

function invalid(message: string): never {
  throw new RingkexError('INVALID_PARAMETER', message);
}

function unavailable(message: string, cause?: unknown): never {
  const reason = cause ? ` (${(cause as Error).message})` : '';
  throw new RingkexError('UNAVAILABLE', message + reason, { cause });
}

function expectBackend(what: string, value: unknown): Backend | undefined {
  if (value === undefined || BACKENDS.includes(value)) return value as Backend | undefined;
  const got = typeof value === 'string' ? `'${value.slice(0, 20)}'` : typeof value;
  return invalid(`${what} must be 'native', 'wasm' or 'js', got ${got}`);
}

/** The addon throws plain errors that carry our codes. */
function withOwnErrors(operations: object): object {
  const wrap =
    (operation: (...args: unknown[]) => number) =>
    (...args: unknown[]): number => {
      try {
        return operation(...args);
      } catch (error) {
        const { code, message } = error as { code?: ErrorCode; message: string };
        throw code ? new RingkexError(code, message) : error;
      }
    };
  return Object.fromEntries(Object.entries(operations).map(([name, run]) => [name, wrap(run)]));
}

const WASM_FIX = "a content security policy must allow 'wasm-unsafe-eval' in script-src";

/** Why a module cannot run, if the program has not imported its translation. */
function needsFallback(fallback: string, cause?: unknown): never {
  return unavailable(
    `add import '${fallback}' to run without WebAssembly SIMD; to run with it, ${WASM_FIX}`,
    cause,
  );
}

/**
 * Fixes the backend: the demanded one, or the best that loads. `needed` are the modules about to
 * be used. A failure fixes nothing, so the program can import a fallback and try again.
 */
function choose(needed: Definition<unknown>[], option?: Backend): Backend {
  const demanded = chosen ?? expectBackend('RINGKEX_BACKEND', demandedBackend()) ?? option;
  if (option && option !== demanded) {
    const why = chosen ? 'is already in use: call init() first' : 'is demanded by RINGKEX_BACKEND';
    invalid(`cannot use the ${option} backend, as ${demanded} ${why}`);
  }
  let cause: unknown;
  const loads = (name: Backend, load: () => unknown): Backend | undefined => {
    if ((demanded ?? name) !== name) return undefined;
    try {
      load();
      return name;
    } catch (error) {
      cause = error;
      const fix = name === 'wasm' ? `: it needs WebAssembly SIMD, and ${WASM_FIX}` : '';
      return demanded && unavailable(`the ${name} backend will not load${fix}`, cause);
    }
  };
  const best =
    chosen ??
    // A page's first exception takes a millisecond, so it tries for the addon only if told to.
    (MAY_HAVE_ADDON || demanded
      ? loads('native', () => (addon = withOwnErrors(loadAddon())))
      : undefined) ??
    loads('wasm', probeWasm) ??
    'js';
  if (best === 'js') {
    const missing = needed.find(({ name }) => !translations[name]);
    if (missing || Object.keys(translations).length === 0) {
      needsFallback((missing ?? [...imported.keys()][0])?.fallback ?? 'ringkex/fallback', cause);
    }
  }
  // Node has no WebAssembly while it builds a startup snapshot, but the restored program has.
  if (!chosen && !option) beforeSnapshot(forgetChoice);
  return (chosen = best);
}

/** 'ringkex' or 'ringkex/poly', for instance. */
const entryOf = ({ fallback }: Definition<unknown>): string => fallback.split('/fallback')[0]!;

/**
 * The imported modules of entry points that have no translation at all. One is enough, since a
 * program may use X-Wing alone and, if nothing is shaken out, import every other scheme with it.
 */
function withoutAnyFallback(): Definition<unknown>[] {
  const all = [...imported.keys()];
  const served = all.filter(({ name }) => translations[name]).map(entryOf);
  return all.filter((definition) => !served.includes(entryOf(definition)));
}

function forgetChoice(): void {
  [chosen, settled] = [undefined, false];
  for (const loader of imported.values()) loader.unload();
}

/**
 * The backend in use. The first use of the package, this call included, fixes it.
 *
 * @throws {RingkexError} `UNAVAILABLE` if none will load.
 */
export function backend(): Backend {
  refuseExtra('backend', arguments, 0);
  chosen ??= choose([]);
  settled = true;
  return chosen;
}

/**
 * Optional. Fixes the backend, and compiles the modules imported so far off the main thread.
 *
 * Rejects with `UNAVAILABLE` if the demanded backend will not load, or none will, and with
 * `INVALID_PARAMETER` if another is already in use.
 */
export async function init(options: InitOptions = {}): Promise<void> {
  refuseExtra('init', arguments, 1);
  expectOptions(
    "init, as in init({ backend: 'wasm' }),",
    options,
    ['backend'],
    'INVALID_PARAMETER',
  );
  if (choose(withoutAnyFallback(), expectBackend('backend', options.backend)) === 'wasm') {
    await Promise.all([...imported.values()].map((loader) => loader.preload()));
  }
  settled = true;
}

/** @internal Returns a function that gives the module's operations, loading them at its first call. */
export function defineCore<Operations>(definition: Definition<Operations>): () => Operations {
  const { name, code, bind } = definition;
  let operations: Operations | undefined;
  let loading: Promise<void> | undefined;

  function start({ exports, stack = definition.stack }: { exports: object; stack?: number }) {
    settled = true;
    return bind(exports, stack);
  }

  // The probe passed, so the engine is short of memory, or limits what a main thread may compile.
  function failed(advice: string, cause: unknown): never {
    if (!settled) chosen = undefined;
    return unavailable(`the ${name} module will not load; try ${advice}the js backend`, cause);
  }

  const load = (): Operations => {
    const using = choose([definition]);
    settled ||= using === 'native';
    if (using === 'native') return addon as Operations;
    try {
      if (using === 'js') return start(translations[name]!());
      return start(instantiate(code.wasm()));
    } catch (cause) {
      return failed('await init() before its first use, or ', cause);
    }
  };

  const preload = async (): Promise<void> => {
    const instance = await instantiateOffThread(code.wasm());
    // Meanwhile a synchronous call may have loaded it, or another module's failure undone the choice.
    if (chosen === 'wasm') operations ??= start(instance);
  };

  imported.set(definition, {
    async preload() {
      if (operations) return;
      loading ??= preload().finally(() => (loading = undefined));
      await loading.catch((cause) => failed('', cause));
    },
    unload: () => (operations = undefined),
  });
  if (code.js) addTranslation(name, code.js);
  return () => (operations ??= load());
}
