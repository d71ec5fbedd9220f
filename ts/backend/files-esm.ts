/** How the ES modules of dist/node reach the package's other files. CommonJS uses files-cjs.ts. */
import type * as fs from 'node:fs';
import { createRequire } from 'node:module';
import type * as url from 'node:url';

const PATH_IN_DIST = 'node/chunks/core.js';

/** Whether a bundler has moved this code, so that a relative path leads to somebody else's files. */
export const inBundle: boolean = !import.meta.url?.endsWith(`/dist/${PATH_IN_DIST}`);

export const requireHere = (id: string): unknown => createRequire(import.meta.url)(id);

/** To import a built-in module, or to make a `require`, takes Node a millisecond. Before 20.16 it must. */
const builtIn = (id: string): unknown => process.getBuiltinModule?.(id) ?? requireHere(id);

/** The path of dist, with a slash at its end, or undefined in a bundle. */
export function distFolder(): string | undefined {
  if (inBundle) return undefined;
  const path =
    import.meta.filename ?? (builtIn('node:url') as typeof url).fileURLToPath(import.meta.url);
  return path.slice(0, -PATH_IN_DIST.length);
}

export const nodeFs = (): typeof fs => builtIn('node:fs') as typeof fs;
