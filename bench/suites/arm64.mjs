/**
 * Prints a table of the instructions that arm64 Node executes under QEMU, on the addon and on WASM.
 * These are counts, and not times.
 */
import { capture } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';

await setUp();
const { findArm64Node } = await import('../../support/download.mjs');
const { ARM64_TOOLS, NEWEST_CPU, buildArm64Addon, emulator, findArm64Compiler, pluginOptions } =
  await import('../../support/arm64.mjs');
const { COUNTED, RUNS, WORK_PATH } = await import('./arm64-work.mjs');
const { markdown } = await import('./time-products.mjs');

const cc = await findArm64Compiler();
if (!cc) throw new Error(`This needs ${ARM64_TOOLS}.`);
await buildArm64Addon();
const plugin = await pluginOptions(cc, 'bench/suites/count_instructions.c');
const node = [await findArm64Node(), '--no-liftoff', '--single-threaded'];

/**
 * For each job, the lowest count of any run. That leaves out the sentinel and garbage collection.
 */
async function count(backend, cpu) {
  const [qemu, ...words] = emulator(cpu, ...plugin);
  const env = { ...process.env, RINGKEX_BACKEND: backend };
  const output = await capture(qemu, [...words, ...node, WORK_PATH], { env });
  const marks = output.trim().split('\n').map(Number);
  if (marks.length !== RUNS * COUNTED.length) throw new Error(`Unexpected marks: ${output}`);
  return COUNTED.map(() => Math.min(...marks.splice(0, RUNS)));
}

const wasm = await count('wasm', 'neoverse-n1');
const addons = [await count('native', 'neoverse-n1'), await count('native', NEWEST_CPU)];
const rows = COUNTED.map(({ name }, i) => {
  const ratios = addons.map((counts) => counts[i] / wasm[i]);
  return [name, (wasm[i] / 1000).toFixed(0), ...ratios.map((ratio) => ratio.toFixed(2))];
});
console.log(markdown(['Work', 'WASM, thousands', 'Addon, as a share', 'With SHA3'], rows));
