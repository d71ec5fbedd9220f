/** Takes the place of files-esm.ts in CommonJS. */
import type * as fs from 'node:fs';

/** Not from `__dirname`, in whose place a bundler may write the path of the machine that built. */
export const distFolder = (): string | undefined =>
  /^(.*[/\\]dist[/\\])node[/\\]chunks$/s.exec(module.path)?.[1];

export function nodeFs(): typeof fs {
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    return require('node:fs') as typeof fs;
  } catch {
    // Browser bundlers pass over a built-in module only when it is required inside a try.
    throw new Error('the addon needs node:fs');
  }
}
