/** How to start Bun and Deno so that they fetch and report nothing. A file's name goes after `args`. */
import { join } from 'node:path';
import { need } from '../../../support/needs.mjs';
import { tool, userEnvironment, work } from './project.mjs';

export const bun = (context) => ({
  program: need(context, tool('@oven/bun-linux-x64/bin/bun'), 'Bun'),
  args: ['--no-install'],
  env: userEnvironment({ DO_NOT_TRACK: '1', BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0' }),
});

export const deno = (context, ...flags) => ({
  program: need(context, tool('@deno/linux-x64-glibc/deno'), 'Deno'),
  args: ['run', '--no-lock', '--cached-only', ...flags],
  env: userEnvironment({ DENO_DIR: join(work, 'deno'), DENO_NO_UPDATE_CHECK: '1' }),
});
