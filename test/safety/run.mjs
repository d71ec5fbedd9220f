/**
 * npm run test:safety [-- [--debug] WORD...]: runs every check, or those whose names hold a word.
 * --debug adds line numbers to valgrind's reports.
 */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { findProgram } from '../../scripts/lib/project.mjs';
import { setUp } from '../../scripts/lib/setup.mjs';

const { values, positionals: words } = parseArgs({
  options: { debug: { type: 'boolean' } },
  allowPositionals: true,
});
const noAddon = await setUp();
if (noAddon) console.error(`The addon was not built: ${noAddon}.`);
const { findEmscripten } = await import('../../wasm/toolchain.mjs');
const { compilers } = await import('./native/builds.mjs');
const { realChecks } = await import('./checks.mjs');
const { plantedChecks } = await import('./faults/checks.mjs');

const tools = {
  ...compilers,
  emscripten: await findEmscripten(),
  valgrind: findProgram('valgrind'),
  objdump: findProgram('objdump'),
  addon: !noAddon && /\bavx2\b/.test(readFileSync('/proc/cpuinfo', 'utf8')),
};
const queue = [...realChecks(tools, values), ...plantedChecks(tools)].filter(
  ({ name }) => words.length === 0 || words.some((word) => name.includes(word)),
);
if (queue.length === 0) throw new Error(`No check has any of these in its name: ${words}`);

async function runCheck({ name, needs, run }) {
  const missing = needs.filter((tool) => !tools[tool]);
  if (missing.length > 0) {
    console.log(`${process.env.CI ? 'FAILED ' : 'skipped'} ${name}: needs ${missing.join(', ')}`);
    return !process.env.CI;
  }
  const start = performance.now();
  const { findings, summary = '' } = await run().catch((error) => ({ findings: [error.stack] }));
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`${findings.length ? 'FAILED ' : 'ok     '} ${name} (${seconds} s) ${summary}`);
  for (const finding of findings) console.log(finding.replace(/^/gm, ' '.repeat(10)));
  return findings.length === 0;
}

async function worker() {
  while (queue.length > 0) if (!(await runCheck(queue.shift()))) process.exitCode = 1;
}
await Promise.all(Array.from({ length: Math.min(2, availableParallelism()) }, worker));
