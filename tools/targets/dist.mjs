/** Fills dist/native: chooses a compiler for each addon, and says why any is left out. */
import { basename, dirname } from 'node:path';
import { findCompiler, findCrossCompiler } from '../compile/compile.mjs';
import { writeFolder } from '../lib/project.mjs';
import { ADDON_PATH, compileAddon, systemOf } from './addon.mjs';
import { loadedLength } from './loaded-length.mjs';
import { HOST, NAMES, addonFile, findTarget } from './table.mjs';

/**
 * Resolves to a compiler, or to why there is none.
 * @type {(target: import('./table.mjs').Target) => Promise<import('../compile/compile.mjs').Compiler | string>}
 */
export async function compilerFor(target) {
  if (target.name !== HOST || !systemOf(target).anyCompiler) {
    return (await findCrossCompiler()) ?? 'it needs clang and lld';
  }
  const program = process.env.CC || 'cc';
  return (await findCompiler(program)) ?? `there is no C compiler (${program})`;
}

/** @type {(name: string) => Promise<Buffer | string>} */
async function addonOrReason(name) {
  const target = findTarget(name);
  if (!target) return `there is one only for ${NAMES.join(', ')}`;
  const cc = await compilerFor(target);
  if (typeof cc === 'string') return cc;
  try {
    return await compileAddon(cc, target);
  } catch (error) {
    return `the C compiler ${/** @type {Error} */ (error).message.trim()}`;
  }
}

/**
 * Puts these targets' addons in dist, and no others. Resolves to the reason for each that is
 * missing. A note for each target tells ts/backend/addon-node.ts the addon's least length, or else
 * that reason, since npm hides what a git install prints.
 * @type {(names: string[]) => Promise<Map<string, string>>}
 */
export async function buildAddons(names) {
  /** @type {Record<string, Uint8Array | string>} */
  const files = {};
  const missing = new Map();
  for (const name of names) {
    const result = await addonOrReason(name);
    const file = basename(addonFile(name), '.node');
    if (typeof result === 'string') {
      missing.set(name, result);
      files[`${file}.json`] = JSON.stringify({ notBuilt: result });
    } else {
      files[`${file}.node`] = result;
      files[`${file}.json`] = JSON.stringify({ leastBytes: loadedLength(result) });
    }
  }
  writeFolder(dirname(ADDON_PATH), files);
  return missing;
}

/** Resolves to why this machine's addon was not built, or to undefined. @type {() => Promise<string | undefined>} */
export const buildOwnAddon = async () => (await buildAddons([HOST])).get(HOST);
