/** How the ES modules of dist/node reach the package's other files. CommonJS uses files-cjs.ts. */
import type * as fs from 'node:fs';
import { createRequire } from 'node:module';
import type * as url from 'node:url';

/** Whether a bundler has moved this code, so that a relative path leads to somebody else's files. */
export const inBundle: boolean = !import.meta.url?.endsWith('/dist/node/chunks/core.js');

/** Importing a built-in module instead would take Node a millisecond or more for each. */
export const requireHere = (id: string): unknown => createRequire(import.meta.url)(id);

/** The path of dist, with a slash at its end, or undefined in a bundle. */
export function distFolder(): string | undefined {
  if (inBundle) return undefined;
  return (requireHere('node:url') as typeof url).fileURLToPath(new URL('../..', import.meta.url));
}

export const nodeFs = (): typeof fs => requireHere('node:fs') as typeof fs;
