/**
 * npm run test:arm64 [-- [--quick] WORD...]: checks the arm64 addon's code under QEMU. With words,
 * only the checks whose names hold one. --quick tries fewer cases, and plants no faults.
 */
import { parseArgs } from 'node:util';
import { setUp } from '../../tools/setup.mjs';
import { runChecks } from '../runner.mjs';

const { values, positionals: words } = parseArgs({
  options: { quick: { type: 'boolean' } },
  allowPositionals: true,
});
await setUp();
const { ARM64_TOOLS, findArm64Compiler } = await import('../../support/arm64.mjs');
const { arm64Checks } = await import('./checks.mjs');

const cc = await findArm64Compiler();
const checks = Object.entries(arm64Checks(cc, values)).map(([name, run]) => ({
  name: `arm64: ${name}`,
  needs: [ARM64_TOOLS],
  run,
}));
await runChecks(checks, { [ARM64_TOOLS]: cc }, words);
