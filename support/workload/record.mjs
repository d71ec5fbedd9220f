/** Valid arguments for every operation, recorded from the public API in a process of its own. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { capture } from '../../tools/lib/project.mjs';

const folder = mkdtempSync(join(tmpdir(), 'ringkex-safety-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
let files = 0;

/** A new path that is removed when this process ends. */
export const temporaryPath = () => join(folder, String(files++));

/**
 * Resolves to the workload's calls on the addon at this path or, without one, on WASM.
 * `node` is the command that starts Node. WASM uses the float kernel, unless `relaxed` is false.
 * Unless `avx512` is true, the addon plans its rings as on a CPU that lacks it.
 */
export async function record(
  addon,
  {
    env = process.env,
    out = temporaryPath(),
    node = [process.execPath],
    relaxed = true,
    avx512,
  } = {},
) {
  const args = ['support/workload/recorder.mjs', out, ...(addon ? [addon] : [])];
  if (!relaxed) args.push('--no-relaxed-simd');
  const without = [env.RINGKEX_CPU_WITHOUT, !avx512 && 'avx512'].filter(Boolean);
  const RINGKEX_CPU_WITHOUT = without.includes('all') ? 'all' : without.join();
  await capture(node[0], [...node.slice(1), ...args], { env: { ...env, RINGKEX_CPU_WITHOUT } });
  return deserialize(readFileSync(out));
}
