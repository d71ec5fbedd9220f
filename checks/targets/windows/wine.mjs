/** Sets up Wine in the tools folder, and compiles C programs to run under it. */
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, findCrossCompiler } from '../../../tools/compile/compile.mjs';
import { capture, findProgram } from '../../../tools/lib/project.mjs';
import { flagsFor } from '../../../tools/targets/addon.mjs';
import { findTarget } from '../../../tools/targets/table.mjs';
import { linkForWindows } from '../../../tools/targets/win32.mjs';
import { cachedFolder } from '../../../support/download.mjs';
import { temporaryPath } from '../../../support/workload/record.mjs';

export const WINDOWS = findTarget('win32-x64');
export const clang = await findCrossCompiler();

/** Without `extra` flags, this gives the same objects that the Windows addon is linked from. */
export const compileForWindows = (sources, extra = []) =>
  compile(clang, sources, [...flagsFor(clang, WINDOWS), ...extra]);

/** The path of a file as a program under Wine sees it. */
export const windowsPath = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** With .NET and the browser engine off, Wine does not try to download them. */
const wineIn = (prefix) => [
  ...['env', `WINEPREFIX=${prefix}`, 'WINEDEBUG=-all', 'WINEDLLOVERRIDES=mscoree,mshtml='],
  'wine',
];

/**
 * Wraps a command so that its output goes through a file. Wine's services outlive the program that
 * started them, and would keep a pipe open.
 */
export const byFile = (command) => {
  const script = '"$@" >"$0" 2>&1; status=$?; cat "$0"; exit $status';
  return ['sh', '-c', script, temporaryPath(), ...command];
};

async function createPrefix(prefix) {
  const [program, ...args] = wineIn(prefix);
  await capture(program, [...args, 'winecfg', '-v', 'win10']);
  const name = 'bcryptprimitives.dll';
  const objects = await compileForWindows(['checks/targets/windows/random.c']);
  const library = await linkForWindows(clang, objects, ['/dll', '/noentry'], name);
  copyFileSync(library, join(prefix, 'drive_c/windows/system32', name));
}

/** Resolves to the command that runs a Windows program, or to undefined. */
export async function findWine() {
  if (!findProgram('wine') || !clang) return undefined;
  return wineIn(await cachedFolder('wine-prefix', createPrefix));
}
