/** A process has one backend, so a script that covers several runs itself once for each. */
import { run } from '../../tools/lib/project.mjs';

/** The backend that this process was started for by `runOn`, if it was. */
export const assignedBackend = process.env.RINGKEX_RESEARCH_CHILD && process.env.RINGKEX_BACKEND;

/** Builds the package, and resolves to the compiled backends that it has here. */
export async function compiledBackends() {
  const { setUp } = await import('../../tools/setup.mjs');
  const missing = await setUp();
  if (missing) console.error(`Skipped: the addon was not built: ${missing}.`);
  return missing ? ['wasm'] : ['native', 'wasm'];
}

/** Runs this script again on one backend, and says whether it succeeded. A failure sets the exit code. */
export function runOn(backend) {
  const env = { ...process.env, RINGKEX_RESEARCH_CHILD: '1', RINGKEX_BACKEND: backend };
  const succeeded = run(process.execPath, process.argv.slice(1), { env });
  if (!succeeded) process.exitCode = 1;
  return succeeded;
}
