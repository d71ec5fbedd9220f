/** Runs the *.check.mjs files of a folder under vitest, with this command's arguments. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPackages } from '../../../tools/lib/project.mjs';
import { runVitest } from '../../../tools/lib/vitest.mjs';

export function runChecksIn(folder) {
  new Set(['.', 'checks/package', folder]).forEach(installPackages);
  const work = realpathSync(mkdtempSync(join(tmpdir(), 'ringkex-package-')));
  try {
    runVitest(folder, process.argv.slice(2), { RINGKEX_BACKEND: '', RINGKEX_WORK: work });
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
