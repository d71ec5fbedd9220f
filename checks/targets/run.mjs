/**
 * npm run test:targets [-- [--file PATTERN]... WORD...]: runs the packed addons under Wine, on musl
 * and under QEMU, or the checks whose names hold a word. --file picks among the backend tests.
 */
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { findCrossCompiler } from '../../tools/compile/compile.mjs';
import { installPackages } from '../../tools/lib/project.mjs';
import { ADDON_PATH } from '../../tools/targets/addon.mjs';
import { hasAvx2, runChecks } from '../runner.mjs';
import { stagePackage } from './stage.mjs';

const { values, positionals: words } = parseArgs({
  options: { file: { type: 'string', multiple: true, default: [] } },
  allowPositionals: true,
});
delete process.env.RINGKEX_BACKEND;
['.', 'test', 'support'].forEach(installPackages);
const stage = await stagePackage();
const { targetChecks } = await import('./checks.mjs');

const tools = {
  addon: existsSync(ADDON_PATH) && hasAvx2(),
  'clang and lld': await findCrossCompiler(),
};
await runChecks([...targetChecks(stage, values.file)], tools, words);
