/** The page in which a browser's figures are measured. browser.mjs bundles and serves it. */
import { webCrypto } from '../contenders/built-in.mjs';
import { liboqs, libsodium, noble } from '../contenders/packages.mjs';
import { ringkex } from '../contenders/ringkex.mjs';
import { rustAsWasm } from '../contenders/rust-wasm.mjs';
import { wasmFloors } from '../floor/floor.mjs';
import { sessionOf } from '../session.mjs';

/** Each copy of the package is a bundle of its own, with a file for each entry point. */
const ours = (copy) =>
  ringkex(copy, async (name, file = name) => {
    if (copy.backend === 'js') await (await import(`${copy.url}/plain.js`)).ready;
    return import(`${copy.url}/${file}.js`);
  });

async function loadRustWasm(build) {
  const path = `/rust/${build}/rivals.js`;
  const classes = await import(path);
  return { ...classes, memory: (await classes.default()).memory };
}

const loadFloor = async () => (await fetch('/floor.wasm')).arrayBuffer();

export const start = (built) =>
  sessionOf([
    ...built.copies.map(ours),
    ...(built.rustWasm ? rustAsWasm(loadRustWasm) : []),
    ...[webCrypto, liboqs, libsodium, noble],
    ...(built.wasmFloor ? wasmFloors(loadFloor) : []),
  ]);
