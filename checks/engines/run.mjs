/**
 * npm run test:engines [-- [--quick] WORD...]: runs every operation hot in every engine, or the
 * checks whose names hold a word. --quick is the set that CI runs.
 */
import { parseArgs } from 'node:util';
import { installPackages } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';
import { hasAvx2, runChecks } from '../runner.mjs';

const { values, positionals: words } = parseArgs({
  options: { quick: { type: 'boolean' } },
  allowPositionals: true,
});
const noAddon = await setUp();
if (noAddon) console.error(`The addon was not built: ${noAddon}.`);
installPackages('support');
delete process.env.RINGKEX_BACKEND;
const { findEmscripten } = await import('../../tools/wasm/toolchain.mjs');
const { engineChecks } = await import('./checks.mjs');

const tools = { addon: !noAddon && hasAvx2(), emscripten: await findEmscripten() };
await runChecks([...engineChecks(tools, values)], tools, words);
