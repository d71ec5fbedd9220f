/** The page in which a browser's figures are measured. browser.mjs bundles and serves it. */
import { webCrypto } from '../contenders/built-in.mjs';
import { hpkePackage, liboqs, libsodium, noble, ohttp } from '../contenders/packages.mjs';
import { ringkex } from '../contenders/ringkex.mjs';
import { rustAsWasm } from '../contenders/rust-wasm.mjs';
import { bareKem } from '../floor/bare.mjs';
import { wasmFloors } from '../floor/floor.mjs';
import { sessionOf } from '../session.mjs';

/** Each copy of the package is a bundle of its own, with a file for each entry point. */
function ours(copy) {
  async function load(name, file = name) {
    if (copy.backend === 'js') await (await import(`${copy.url}/plain.js`)).ready;
    return import(`${copy.url}/${file}.js`);
  }
  return [ringkex(copy, load), bareKem(copy, load)];
}

async function loadRustWasm(build) {
  const path = `/rust/${build}/rivals.js`;
  const classes = await import(path);
  return { ...classes, memory: (await classes.default()).memory };
}

const loadFloor = async () => (await fetch('/floor.wasm')).arrayBuffer();

export const start = (built) =>
  sessionOf([
    ...built.copies.flatMap(ours),
    ...(built.rustWasm ? rustAsWasm(loadRustWasm) : []),
    ...[webCrypto, liboqs, libsodium, noble, hpkePackage, ohttp],
    ...(built.wasmFloor ? wasmFloors(loadFloor) : []),
  ]);
