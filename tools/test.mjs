/** Sets up, builds, and runs vitest with this command's arguments. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { fromRoot, installPackages, run } from './lib/project.mjs';
import { setUp } from './setup.mjs';

const missing = await setUp();
if (missing) console.error(`The addon was not built: ${missing}.`);
['test', 'support'].forEach(installPackages);
const vitest = fromRoot('test/node_modules/vitest/vitest.mjs');
const report = fromRoot('build/test-report.json');
const reporters = ['--reporter=default', '--reporter=json', `--outputFile=${report}`];
rmSync(report, { force: true });
const passed = run(process.execPath, [vitest, 'run', ...reporters, ...process.argv.slice(2)], {
  cwd: fromRoot('test'),
});
if (existsSync(report)) {
  /** @type {{ numPassedTests: number, numFailedTests: number, numPendingTests: number, testResults: { status: string, assertionResults: unknown[] }[] }} */
  const counts = JSON.parse(readFileSync(report, 'utf8'));
  const unloadable = counts.testResults.filter(
    (file) => file.status === 'failed' && file.assertionResults.length === 0,
  );
  const failed = counts.numFailedTests + unloadable.length;
  console.log(
    `${counts.numPassedTests} passed, ${failed} failed, ${counts.numPendingTests} skipped`,
  );
}
process.exitCode = passed ? 0 : 1;
