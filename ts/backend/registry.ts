/** The modules of the core that the program has imported, and the js modules that it has for them. */
import type { Wasm } from './engine.js';

/** Instantiates a module for the `js` backend, where it has a stack size of its own. */
export type JsModule = () => { exports: object; stack: number };

/** A module's code. Nothing is read or decoded until one of these is called. */
export interface Code {
  wasm(): Wasm;
  /** Present in Node. Elsewhere it comes from a fallback import. */
  js?: JsModule;
}

export interface CoreModule {
  readonly name: string;
  /** The import that supplies its js module. */
  readonly fallback: string;
  /** Compiles its WASM off the main thread, ahead of its first use. */
  preload(): Promise<void>;
  /** Drops its operations, so that the next use loads it again. */
  unload(): void;
}

export const imported: CoreModule[] = [];
export const jsModules: Record<string, JsModule | undefined> = {};

/** What a fallback import does. */
export function addJsModule(name: string, jsModule: JsModule): void {
  jsModules[name] = jsModule;
}
