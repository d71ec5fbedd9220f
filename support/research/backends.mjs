/** A process has one backend, so a script that covers several runs itself once for each. */
import { spawnSync } from 'node:child_process';

/** The backend that this process was started for by `runOn`, if it was. */
export const assignedBackend = process.env.RINGKEX_RESEARCH_CHILD && process.env.RINGKEX_BACKEND;

/** Builds the package, and resolves to the compiled backends that it has here. */
export async function compiledBackends() {
  const { setUp } = await import('../../tools/setup.mjs');
  const missing = await setUp();
  if (missing) console.error(`Skipped: the addon was not built: ${missing}.`);
  return missing ? ['wasm'] : ['native', 'wasm'];
}

/** Runs this same command on one backend, and fails with it. */
export function runOn(backend) {
  const env = { ...process.env, RINGKEX_RESEARCH_CHILD: '1', RINGKEX_BACKEND: backend };
  const { status } = spawnSync(process.execPath, process.argv.slice(1), { env, stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
