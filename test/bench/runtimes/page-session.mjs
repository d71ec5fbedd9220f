/** The page in which a browser's figures are measured. browser.mjs bundles and serves it. */
import { webCrypto } from '../contenders/built-in.mjs';
import { liboqs, libsodium, noble } from '../contenders/packages.mjs';
import { ringkex } from '../contenders/ringkex.mjs';
import { rustAsWasm } from '../contenders/rust-wasm.mjs';
import { wasmFloors } from '../floor/floor.mjs';
import { sessionOf } from '../session.mjs';

async function loadRustWasm(build) {
  const path = `/rust/${build}/rivals.js`;
  const classes = await import(path);
  return { ...classes, memory: (await classes.default()).memory };
}

const loadFloor = async () => (await fetch('/floor.wasm')).arrayBuffer();

export const start = (built) =>
  sessionOf([
    ringkex('wasm', {
      kem: () => import('ringkex'),
      poly: () => import('ringkex/poly'),
    }),
    ...(built.rustWasm ? rustAsWasm(loadRustWasm) : []),
    ...[webCrypto, liboqs, libsodium, noble],
    ...(built.wasmFloor ? wasmFloors(loadFloor) : []),
  ]);
