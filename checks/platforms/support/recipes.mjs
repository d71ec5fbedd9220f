/** Projects made from the recipes of docs/deploying.md, as they stand there. */
import { cpSync, readFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { fromRoot } from '../../../tools/lib/project.mjs';
import { findNode26, need } from '../../../support/needs.mjs';
import { execute, installed, work, write } from '../../package/support/project.mjs';

export function section(heading) {
  const parts = readFileSync(fromRoot('docs/deploying.md'), 'utf8').split(/^## /m);
  return parts.find((part) => part.startsWith(`${heading}\n`));
}

/** The section's blocks of JavaScript, by the file that each names in its first line. */
export function recipe(heading) {
  const blocks = section(heading).matchAll(/^```js\n\/\/ (\S+)\n([^]*?)^```/gm);
  return Object.fromEntries([...blocks].map(([, file, code]) => [file, code]));
}

/**
 * A project with the package, the tools, the job's files and these. The tools are copied, as Metro
 * and Turbopack follow no link out of a project; by hard links, where the system can.
 */
export function project(name, files) {
  const cwd = join(work, name);
  for (const file of ['api.js', 'fallbacks.js', 'job.js']) {
    cpSync(fromRoot('checks/package/fixtures', file), join(cwd, file));
  }
  const [from, to] = [fromRoot('checks/platforms/node_modules'), join(cwd, 'node_modules')];
  if (spawnSync('cp', ['-al', from, to]).status !== 0) {
    cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  }
  cpSync(installed, join(to, 'ringkex'), { recursive: true });
  return write(cwd, { 'package.json': '{ "name": "app", "private": true }', ...files });
}

export const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: '1', NUXT_TELEMETRY_DISABLED: '1' };

/** Runs a tool on Node 26, which the newest need. It must succeed. Resolves to all that it printed. */
export async function runTool(context, args, cwd, extra) {
  const node = need(context, findNode26(), 'Node 26');
  const env = { ...NO_TELEMETRY, PATH: `${dirname(node)}:${process.env.PATH}`, ...extra };
  const { status, stdout, stderr } = await execute(node, args, { cwd, env });
  expect(status, stdout + stderr).toBe(0);
  return stdout + stderr;
}
