/** Runs vitest for the test commands. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { fromRoot, installPackages, run } from './project.mjs';

/**
 * The part of vitest's JSON report that is read here.
 * @typedef {object} Report
 * @property {number} numPassedTests
 * @property {number} numFailedTests
 * @property {number} numPendingTests
 * @property {{ status: string, assertionResults: { status: string }[] }[]} testResults
 */

/**
 * Runs the tests of a folder, prints the totals as the last line, and sets the exit code.
 * The full report is left in build/test-report.json.
 * @type {(folder: string, args: string[], env: NodeJS.ProcessEnv) => void}
 */
export function runVitest(folder, args, env) {
  ['test', 'support'].forEach(installPackages);
  const vitest = fromRoot('test/node_modules/vitest/vitest.mjs');
  const path = fromRoot('build/test-report.json');
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile=${path}`];
  rmSync(path, { force: true });
  const succeeded = run(process.execPath, [vitest, 'run', ...reporters, ...args], {
    cwd: fromRoot(folder),
    env: { ...process.env, ...env },
  });

  /** @type {Report} */
  const report = existsSync(path)
    ? JSON.parse(readFileSync(path, 'utf8'))
    : { numPassedTests: 0, numFailedTests: 0, numPendingTests: 0, testResults: [] };
  // A file can fail with no failed test, on import or in a hook. So can the run as a whole.
  const brokenFiles = report.testResults.filter(
    (file) =>
      file.status === 'failed' && !file.assertionResults.some((test) => test.status === 'failed'),
  );
  const failed = Math.max(report.numFailedTests + brokenFiles.length, succeeded ? 0 : 1);
  console.log(
    `${report.numPassedTests} passed, ${failed} failed, ${report.numPendingTests} skipped`,
  );
  process.exitCode = failed ? 1 : 0;
}
