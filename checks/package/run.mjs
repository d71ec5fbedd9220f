/**
 * Packs the project, installs the tarball outside the checkout, and tests it there in real
 * bundlers, browsers and runtimes. Arguments go to vitest.
 */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot, installPackages, run } from '../../tools/lib/project.mjs';

for (const folder of ['.', 'test', 'checks/package']) installPackages(folder);
const work = realpathSync(mkdtempSync(join(tmpdir(), 'ringkex-package-')));
try {
  const vitest = fromRoot('test/node_modules/vitest/vitest.mjs');
  const passed = run(process.execPath, [vitest, 'run', ...process.argv.slice(2)], {
    cwd: fromRoot('checks/package'),
    env: { ...process.env, RINGKEX_BACKEND: '', RINGKEX_WORK: work },
  });
  process.exitCode = passed ? 0 : 1;
} finally {
  rmSync(work, { recursive: true, force: true });
}
