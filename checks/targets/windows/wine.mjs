/** A Windows of Wine's in the tools folder, and C programs for it. */
import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { compile, findCrossCompiler } from '../../../tools/compile/compile.mjs';
import { capture, findProgram, toolsDirectory } from '../../../tools/lib/project.mjs';
import { flagsFor } from '../../../tools/targets/addon.mjs';
import { findTarget } from '../../../tools/targets/table.mjs';
import { linkForWindows } from '../../../tools/targets/win32.mjs';
import { temporaryPath } from '../../../support/workload/record.mjs';

export const WINDOWS = findTarget('win32-x64');
export const clang = await findCrossCompiler();

/** With no `extra` flags but the target's, the objects are the very ones that the addon is linked from. */
export const compileForWindows = (sources, extra = []) =>
  compile(clang, sources, [...flagsFor(clang, WINDOWS), ...extra]);

/** The name by which a Windows program knows one of this machine's files. */
export const windowsPath = (path) => `Z:${path.replaceAll('/', '\\')}`;

const prefix = join(toolsDirectory, 'wine');

/** With .NET and the browser engine off, Wine does not try to download them. */
const WINE = ['env', `WINEPREFIX=${prefix}`, 'WINEDEBUG=-all', 'WINEDLLOVERRIDES=mscoree,mshtml='];

/** Wine's services outlive the program that started them, and would hold its pipes open. */
export const byFile = (command) => {
  const script = '"$@" >"$0" 2>&1; status=$?; cat "$0"; exit $status';
  return ['sh', '-c', script, temporaryPath(), ...command];
};

async function prepare() {
  if (!findProgram('wine') || !clang) return undefined;
  const name = 'bcryptprimitives.dll';
  const library = join(prefix, 'drive_c/windows/system32', name);
  if (!existsSync(library)) {
    await capture(WINE[0], [...WINE.slice(1), 'wine', 'winecfg', '-v', 'win10']);
    const objects = await compileForWindows(['checks/targets/windows/random.c']);
    copyFileSync(await linkForWindows(clang, objects, ['/dll', '/noentry'], name), library);
  }
  return [...WINE, 'wine'];
}

let prepared;

/** Resolves to the command that runs a Windows program, or to undefined. */
export const findWine = () => (prepared ??= prepare());
