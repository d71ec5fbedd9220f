/**
 * npm run test:safety [-- [--quick] [--debug] WORD...]: runs every check, or those whose names hold
 * a word. --quick keeps to the code that ships: it leaves out the other compilers and flags, the
 * sanitizers, the fuzzer, the wipes in the TypeScript, the soak and the planted faults.
 * --debug adds line numbers to valgrind's reports.
 */
import { parseArgs } from 'node:util';
import { findCompiler } from '../../tools/compile/compile.mjs';
import { findProgram, installPackages } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';
import { hasAvx2, runChecks } from '../runner.mjs';

const { values, positionals: words } = parseArgs({
  options: { debug: { type: 'boolean' }, quick: { type: 'boolean' } },
  allowPositionals: true,
});
const noAddon = await setUp();
installPackages('support');
if (noAddon) console.error(`The addon was not built: ${noAddon}.`);
const { findEmscripten } = await import('../../tools/wasm/toolchain.mjs');
const { compilers } = await import('./native/builds.mjs');
const { realChecks } = await import('./checks.mjs');
const { avx512Checks } = await import('./avx512/checks.mjs');
const { plantedChecks } = await import('./faults/checks.mjs');
const { plantedAnswerChecks } = await import('./faults/answers.mjs');
const { plantedAvx512Checks } = await import('./faults/avx512.mjs');
const { plantedCipherChecks } = await import('./faults/ciphers.mjs');
const { plantedHkdfChecks } = await import('./faults/hkdf.mjs');
const { plantedStepChecks } = await import('./faults/steps.mjs');

const tools = {
  ...compilers,
  cc: await findCompiler(process.env.CC || 'cc'),
  emscripten: await findEmscripten(),
  valgrind: findProgram('valgrind'),
  bochs: findProgram('bochs'),
  objdump: findProgram('objdump'),
  addon: !noAddon && hasAvx2(),
};
const planted = [
  ...plantedChecks(tools),
  ...plantedAnswerChecks(tools),
  ...plantedAvx512Checks(tools),
  ...plantedCipherChecks(tools),
  ...plantedHkdfChecks(tools),
  ...plantedStepChecks(tools),
];
const checks = [...avx512Checks(tools, values), ...realChecks(tools, values), ...planted];
await runChecks(values.quick ? checks.filter(({ quick }) => quick) : checks, tools, words);
