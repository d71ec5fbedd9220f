/**
 * npm run test:engines [-- [--quick] WORD...]: runs every operation in every engine until it is
 * optimised. Words pick checks by name. --quick runs fewer engines, and no planted faults.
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
