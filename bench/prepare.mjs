/** Builds all that a run needs before anything is timed, and notes what cannot be built. */
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { capture, fromRoot, installPackages, root } from '../tools/lib/project.mjs';
import { setUp } from '../tools/setup.mjs';
import { buildNativeRivals, buildWasmRivals } from './rivals/build.mjs';
import { BACKEND_NAMES, earlierId } from './contenders/ringkex.mjs';
import { buildCommit } from './earlier.mjs';
import { buildNativeFloor, buildWasmFloor } from './floor/build.mjs';

/** Each with its key in `built`, its name, the contenders that need it, and how to build it. */
const OTHERS = [
  [
    'rustNative',
    'Native aws-lc-rs, libcrux and tfhe-ntt',
    ['aws-lc-native', 'libcrux-native', 'tfhe-native'],
    buildNativeRivals,
  ],
  ['rustWasm', 'libcrux and tfhe-ntt as WASM', ['libcrux-wasm', 'tfhe-wasm'], buildWasmRivals],
  ['nativeFloor', "The addon's Keccak floor", ['floor-native'], buildNativeFloor],
  ['wasmFloor', "WASM's Keccak floor", ['floor-wasm'], buildWasmFloor],
];

/** A copy of a built tree's package, with a file that imports it by its public names. */
function copyPackage(tree, name) {
  const folder = fromRoot('build/bench', name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const part of ['package.json', 'dist'])
    cpSync(join(tree, part), join(folder, part), { recursive: true });
  writeFileSync(
    join(folder, 'import.mjs'),
    'export const importPackage = (name) => import(name);\n',
  );
  return folder;
}

const WITHOUT = process.env.RINGKEX_CPU_WITHOUT ?? '';

/** Resolves to what went wrong, or to '' if the backend loads. */
async function whyNotLoaded(tree, backend, without = WITHOUT) {
  const script = "try { require('ringkex').backend() } catch (error) { error.message }";
  const env = { ...process.env, RINGKEX_BACKEND: backend, RINGKEX_CPU_WITHOUT: without };
  const answer = (await capture(process.execPath, ['-p', script], { env, cwd: tree })).trim();
  return answer === backend ? '' : `asking for it gave "${answer}"`;
}

/** An earlier commit refuses to turn off a CPU feature that it does not know, and so never uses. */
async function withoutFor(tree) {
  const known = [];
  for (const name of WITHOUT.split(',').filter(Boolean))
    if (!(await whyNotLoaded(tree, 'native', name))) known.push(name);
  return known.join();
}

/**
 * Resolves to `built`, the paths of what there is, and `skipped`, a sentence for each gap. Only the
 * contenders whose ids are `wanted` are built. `against` is another commit to race, if any.
 */
export async function prepare({ rebuild, wanted, against }) {
  const noAddon = rebuild && (await setUp());
  ['support', 'bench'].forEach(installPackages);
  const built = { copies: [] };
  const skipped = [];
  const earlierTree = against && buildCommit(against);

  async function addCopy(backend, earlier) {
    const [tree, owner] = earlier ? [earlierTree, "The other commit's"] : [root, 'Our'];
    const without = earlier ? await withoutFor(tree) : WITHOUT;
    const missing =
      (!earlier && backend === 'native' && noAddon) || (await whyNotLoaded(tree, backend, without));
    if (missing) {
      skipped.push(`${owner} ${BACKEND_NAMES[backend]} backend: ${missing}`);
      return false;
    }
    const folder = copyPackage(tree, earlier ? earlierId(backend) : backend);
    built.copies.push({ backend, folder, without, compared: Boolean(against), earlier });
    return true;
  }
  for (const backend of Object.keys(BACKEND_NAMES).filter(wanted)) {
    if ((await addCopy(backend, false)) && against) await addCopy(backend, true);
  }

  for (const [key, name, ids, build] of against ? [] : OTHERS) {
    if (!ids.some(wanted)) continue;
    if (key === 'nativeFloor' && (await whyNotLoaded(root, 'native'))) continue;
    const { path, missing } = await build();
    if (missing) skipped.push(`${name}: ${missing}`);
    built[key] = path;
  }
  return { built, skipped };
}
