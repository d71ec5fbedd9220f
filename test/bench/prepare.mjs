/** Builds all that a run needs before anything is timed, and notes what cannot be built. */
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { capture, fromRoot, installPackages } from '../../scripts/lib/project.mjs';
import { setUp } from '../../scripts/lib/setup.mjs';
import { buildNativeRivals, buildWasmRivals } from '../rivals/build.mjs';
import { BACKEND_NAMES } from './contenders/ringkex.mjs';
import { buildNativeFloor, buildWasmFloor } from './floor/build.mjs';

/** A copy of the built package, with a file that imports it by its public names. */
function copyPackage(backend) {
  const folder = fromRoot('build/bench', backend);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const part of ['package.json', 'dist'])
    cpSync(fromRoot(part), join(folder, part), { recursive: true });
  writeFileSync(
    join(folder, 'import.mjs'),
    'export const importPackage = (name) => import(name);\n',
  );
  return folder;
}

/** Resolves to what went wrong, or to '' if the backend loads. */
async function whyNotLoaded(backend) {
  const script = "try { require('ringkex').backend() } catch (error) { error.message }";
  const env = { ...process.env, RINGKEX_BACKEND: backend };
  const answer = (await capture(process.execPath, ['-p', script], { env })).trim();
  return answer === backend ? '' : `asking for it gave "${answer}"`;
}

/** Resolves to `built`, the paths of what there is, and `skipped`, a sentence for each gap. */
export async function prepare({ rebuild }) {
  const noAddon = rebuild && (await setUp());
  installPackages('test');
  const built = { copies: {} };
  const skipped = [];
  for (const [backend, name] of Object.entries(BACKEND_NAMES)) {
    const missing = (backend === 'native' && noAddon) || (await whyNotLoaded(backend));
    if (missing) skipped.push(`Our ${name} backend: ${missing}`);
    else built.copies[backend] = copyPackage(backend);
  }
  for (const [key, name, build] of [
    ['rustNative', 'Native libcrux and tfhe-ntt', buildNativeRivals],
    ['rustWasm', 'libcrux and tfhe-ntt as WASM', buildWasmRivals],
    ...(built.copies.native ? [['nativeFloor', "The addon's Keccak floor", buildNativeFloor]] : []),
    ['wasmFloor', "WASM's Keccak floor", buildWasmFloor],
  ]) {
    const { path, missing } = await build();
    if (missing) skipped.push(`${name}: ${missing}`);
    built[key] = path;
  }
  return { built, skipped };
}
