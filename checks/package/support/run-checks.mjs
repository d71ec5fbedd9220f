/** Runs the *.check.mjs files of a folder under vitest, with this command's arguments. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot, installPackages, run } from '../../../tools/lib/project.mjs';

export function runChecksIn(folder) {
  new Set(['.', 'test', 'support', 'checks/package', folder]).forEach(installPackages);
  const work = realpathSync(mkdtempSync(join(tmpdir(), 'ringkex-package-')));
  try {
    const vitest = fromRoot('test/node_modules/vitest/vitest.mjs');
    const passed = run(process.execPath, [vitest, 'run', ...process.argv.slice(2)], {
      cwd: fromRoot(folder),
      env: { ...process.env, RINGKEX_BACKEND: '', RINGKEX_WORK: work },
    });
    process.exitCode = passed ? 0 : 1;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
