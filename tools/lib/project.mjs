/** Paths and process helpers. Imports nothing from node_modules, so it works in a bare clone. */
import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Where .ci/install puts the toolchains that do not come from npm. */
export const toolsDirectory = process.env.RINGKEX_TOOLS ?? join(homedir(), '.cache', 'ringkex');

/** @type {(...parts: string[]) => string} */
export const fromRoot = (...parts) => join(root, ...parts);

/** @type {(...parts: (string | Uint8Array)[]) => string} */
export function digest(...parts) {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('hex').slice(0, 24);
}

/**
 * Replaces a file atomically, unless it already has this content.
 * @type {(path: string, content: string | Uint8Array) => void}
 */
export function writeIfChanged(path, content) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, content);
  renameSync(`${path}.${process.pid}`, path);
}

/** The files below a folder, relative to it, with forward slashes. @type {(folder: string) => string[]} */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(join(folder, file)).isFile())
    .map((file) => file.replaceAll('\\', '/'))
    .sort();
}

/**
 * Makes a folder hold these files and no others.
 * @type {(folder: string, files: Record<string, string | Uint8Array>) => void}
 */
export function writeFolder(folder, files) {
  for (const [file, content] of Object.entries(files)) writeIfChanged(join(folder, file), content);
  for (const file of filesIn(folder)) if (!(file in files)) rmSync(join(folder, file));
}

/** The first of these programs that is on the PATH. @type {(...names: string[]) => string | undefined} */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const ending = process.platform === 'win32' ? '.exe' : '';
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name + ending)));
  return paths.find(existsSync);
}

/**
 * Runs a program in the project's root and resolves to its output. If it fails, the error's message
 * has all that it printed.
 * @type {(program: string, args: string[], options?: import('node:child_process').ExecFileOptions) => Promise<string>}
 */
export async function capture(program, args, options) {
  try {
    const settings = { cwd: root, maxBuffer: Infinity, ...options };
    return (await promisify(execFile)(program, args, { ...settings, encoding: 'utf8' })).stdout;
  } catch (error) {
    const {
      signal,
      code,
      stdout = '',
      stderr = '',
    } = /** @type {import('node:child_process').ExecFileException} */ (error);
    throw new Error(`${program} failed (${signal ?? code})\n${stdout}${stderr}`, { cause: error });
  }
}

/**
 * Runs a program on this terminal, and says whether it succeeded.
 * @type {(program: string, args: string[], options?: import('node:child_process').SpawnSyncOptions) => boolean}
 */
export function run(program, args, options) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/**
 * Installs the locked packages of one of the project's folders, unless they are already there.
 * @type {(folder: string) => void}
 */
export function installPackages(folder) {
  const cwd = fromRoot(folder);
  const { devDependencies = {} } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
  const present = Object.entries(devDependencies).every(([name, version]) => {
    const manifest = join(cwd, 'node_modules', name, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  });
  if (present) return;
  console.error(`Installing the packages of ${join(folder, 'package.json')}`);
  const args = [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  if (!run('npm', args, { cwd, shell: process.platform === 'win32' })) {
    throw new Error(`npm ci failed in ${cwd}`);
  }
}
