/**
 * Runs named checks, two at a time. A check is `{ name, needs, run }`, where `needs` names the tools
 * that it cannot do without. `run()` resolves to `{ findings, summary }`, and any finding fails the
 * check. It may instead resolve to `{ missing }`, which skips the check, or fails it in CI.
 * `{ unsupported }` names instructions that this CPU lacks, and skips the check even in CI.
 */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

export const hasAvx2 = () =>
  process.platform === 'linux' && /\bavx2\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));

/** Prints a check's result, and resolves to 'passed', 'failed' or 'skipped'. */
async function runCheck({ name, needs, run }, tools) {
  const start = performance.now();
  const absent = needs.filter((tool) => !tools[tool]).join(', ');
  const { findings, summary, missing, unsupported } = absent
    ? { missing: absent }
    : await run().catch((error) => ({ findings: [error.stack] }));
  if (unsupported) {
    console.log(`skipped ${name}: this CPU lacks ${unsupported}`);
    return 'skipped';
  }
  if (missing) {
    console.log(`${process.env.CI ? 'FAILED ' : 'skipped'} ${name}: needs ${missing}`);
    return process.env.CI ? 'failed' : 'skipped';
  }
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`${findings.length ? 'FAILED ' : 'ok     '} ${name} (${seconds} s) ${summary ?? ''}`);
  for (const finding of findings) console.log(finding.replace(/^/gm, ' '.repeat(10)));
  return findings.length ? 'failed' : 'passed';
}

/**
 * Runs the checks whose names contain one of `words`, or all of them if there are no words.
 * Prints the totals as the last line, and sets the exit code.
 */
export async function runChecks(checks, tools, words) {
  const queue = checks.filter(
    ({ name }) => words.length === 0 || words.some((word) => name.includes(word)),
  );
  if (queue.length === 0) throw new Error(`No check has any of these in its name: ${words}`);
  const totals = { passed: 0, failed: 0, skipped: 0 };
  async function worker() {
    while (queue.length > 0) {
      const outcome = await runCheck(queue.shift(), tools);
      totals[outcome]++;
    }
  }
  await Promise.all(Array.from({ length: Math.min(2, availableParallelism()) }, worker));
  console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
  if (totals.failed > 0) process.exitCode = 1;
}

/** Makes checks from `{ name: action }`. An action throws to fail, and may return a summary. */
export const fromAssertions = (actions) =>
  Object.entries(actions).map(([name, action]) => ({
    name,
    needs: [],
    run: async () => ({ findings: [], summary: await action() }),
  }));
