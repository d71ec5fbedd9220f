/** The child process in which Node's figures are measured. Its argument is what has been built. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nodeCrypto, webCrypto } from '../contenders/built-in.mjs';
import { startChild } from '../contenders/child.mjs';
import { hpkePackage, liboqs, libsodium, noble, ohttp } from '../contenders/packages.mjs';
import { ringkex } from '../contenders/ringkex.mjs';
import { nativeRust } from '../contenders/rust-native.mjs';
import { rustAsWasm } from '../contenders/rust-wasm.mjs';
import { bareCiphers, bareKem } from '../floor/bare.mjs';
import { floors, wasmFloors } from '../floor/floor.mjs';
import { measureMemory } from '../memory.mjs';
import { sessionOf } from '../session.mjs';

const built = JSON.parse(process.argv[2]);
const importFile = (...parts) => import(pathToFileURL(join(...parts)));

/** A loaded package cannot change its backend, so each backend gets its own copy of the package. */
async function ours(copy) {
  const { backend, folder, without } = copy;
  const { importPackage } = await importFile(folder, 'import.mjs');
  async function load(name) {
    process.env.RINGKEX_BACKEND = backend;
    process.env.RINGKEX_CPU_WITHOUT = without;
    const library = await importPackage('ringkex');
    if (library.backend() !== backend)
      throw new Error(`wanted the ${backend} backend, got ${library.backend()}`);
    return name === 'ringkex' ? library : importPackage(name);
  }
  return [ringkex(copy, load), bareKem(copy, load)];
}

async function loadRustWasm(build) {
  const classes = await importFile(built.rustWasm, build, 'rivals.js');
  const module = readFileSync(join(built.rustWasm, build, 'rivals_bg.wasm'));
  return { ...classes, memory: classes.initSync({ module }).memory };
}

function openNativeFloor(way) {
  const { timer, close } = startChild(built.nativeFloor, []);
  return { time: timer(way), close };
}

const session = sessionOf([
  ...(await Promise.all(built.copies.map(ours))).flat(),
  ...(built.rustNative ? nativeRust(join(built.rustNative, 'native-rivals')) : []),
  ...(built.rustWasm ? rustAsWasm(loadRustWasm) : []),
  ...[nodeCrypto, webCrypto, liboqs, libsodium, noble, hpkePackage, ohttp, ...bareCiphers],
  ...(built.nativeFloor ? floors('native', openNativeFloor) : []),
  ...(built.wasmFloor ? wasmFloors(() => readFileSync(built.wasmFloor)) : []),
]);
session.memory = (id, caseId) => measureMemory(() => session.open(id, caseId));

process.on('message', async ({ method, args }) => {
  try {
    process.send({ value: await session[method](...args) });
  } catch (error) {
    process.send({ error: error.stack });
  }
});
