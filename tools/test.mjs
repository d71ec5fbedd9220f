/**
 * `node tools/test.mjs TIER [ARGUMENT...]` builds the package and runs one tier of test/.
 * The arguments go to vitest. test/vitest.config.mjs says which files are in each tier.
 */
import { runVitest } from './lib/vitest.mjs';
import { setUp } from './setup.mjs';

const [tier, ...args] = process.argv.slice(2);
const missing = await setUp();
if (missing) console.error(`The addon was not built: ${missing}.`);
// Finding Emscripten installs the packages of wasm/, which two test processes must not do at once.
if (tier === 'c') await (await import('./wasm/toolchain.mjs')).findEmscripten();
runVitest('test', args, { RINGKEX_TIER: tier });
