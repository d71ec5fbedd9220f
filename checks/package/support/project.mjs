/** Users' projects, in a temporary folder outside the checkout, and the programs run in them. */
import { spawn } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { capture, fromRoot, writeIfChanged } from '../../../tools/lib/project.mjs';
import { HOST, addonFile } from '../../../tools/targets/table.mjs';
import { need } from '../../../support/needs.mjs';

export const work = process.env.RINGKEX_WORK;
export const tarball = join(work, 'ringkex.tgz');

/** The project that most checks share. Each adds files of its own and changes no others. */
export const app = join(work, 'app');
export const installed = join(app, 'node_modules/ringkex');
export const ADDON = addonFile(HOST);

/** A file of one of the tools in checks/package/package.json, if it is there. */
export function tool(path) {
  const found = fromRoot('checks/package/node_modules', path);
  return existsSync(found) ? found : undefined;
}

export function needAddon(context) {
  need(context, existsSync(join(installed, ADDON)), 'the addon');
  need(context, /\bavx2\b/.test(readFileSync('/proc/cpuinfo', 'utf8')), 'a CPU with AVX2');
}

/** Our environment, less what `npm run` and vitest put in it about this checkout. */
export function userEnvironment(extra) {
  const ours = /^(npm_(command|lifecycle|package|config_local_prefix)|VITEST|NODE_(ENV|PATH)$)/;
  const kept = Object.entries(process.env).filter(([name]) => !ours.test(name));
  return { ...Object.fromEntries(kept), NO_COLOR: '1', ...extra };
}

/** Writes files into a folder of a project, and returns the folder. */
export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) writeIfChanged(join(folder, name), text);
  return folder;
}

/** Makes a project that holds the fixtures, and runs a package manager in it. */
export async function install(name, program, args, env) {
  const cwd = join(work, name);
  cpSync(fromRoot('checks/package/fixtures'), cwd, { recursive: true });
  write(cwd, {
    'package.json': '{ "private": true, "type": "module" }',
    'job.cjs': transformSync(readFileSync(join(cwd, 'job.js')), { format: 'cjs' }).code,
  });
  const quiet = { npm_config_audit: 'false', npm_config_update_notifier: 'false' };
  await capture(program, args, { cwd, env: userEnvironment({ ...quiet, ...env }) });
  return cwd;
}

/** A copy of the shared project, for a check that damages it. */
export function copyOfApp(name) {
  const copy = join(work, name);
  cpSync(fromRoot('checks/package/fixtures'), copy, { recursive: true });
  cpSync(installed, join(copy, 'node_modules/ringkex'), { recursive: true });
  return write(copy, { 'package.json': '{ "type": "module" }' });
}

/** Runs a program and resolves to `{ status, stdout, stderr }`, whether or not it succeeds. */
export function execute(program, args, { cwd = app, env } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env: userEnvironment(env),
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const result = { stdout: '', stderr: '' };
    child.stdout.on('data', (text) => (result.stdout += text));
    child.stderr.on('data', (text) => (result.stderr += text));
    child.on('error', reject);
    child.on('close', (code, signal) => resolve({ ...result, status: signal ?? code }));
  });
}

/** The JSON that a program prints. It must succeed and, unless `noisy`, print nothing else. */
export async function outputOf(program, args, { noisy, ...options } = {}) {
  const { status, stdout, stderr } = await execute(program, args, options);
  if (status !== 0 || (stderr && !noisy)) {
    throw new Error(`${program} ended with ${status}\n${stdout}${stderr}`);
  }
  return JSON.parse(stdout);
}

export const node = (args, options) => outputOf(process.execPath, args, options);

/** Runs the text of an ES module in a new Node process. */
export const script = (text, options, flags = []) =>
  node([...flags, '--input-type=module', '-e', text], options);
