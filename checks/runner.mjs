/**
 * Runs named checks, two at a time. A check has a `name`, the tools that it `needs`, and `run`,
 * which resolves to its `findings` and a `summary`, or to what it found `missing`.
 */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

export const hasAvx2 = () =>
  process.platform === 'linux' && /\bavx2\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));

async function runCheck({ name, needs, run }, tools) {
  const start = performance.now();
  const absent = needs.filter((tool) => !tools[tool]).join(', ');
  const { findings, summary, missing } = absent
    ? { missing: absent }
    : await run().catch((error) => ({ findings: [error.stack] }));
  if (missing) {
    console.log(`${process.env.CI ? 'FAILED ' : 'skipped'} ${name}: needs ${missing}`);
    return !process.env.CI;
  }
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`${findings.length ? 'FAILED ' : 'ok     '} ${name} (${seconds} s) ${summary ?? ''}`);
  for (const finding of findings) console.log(finding.replace(/^/gm, ' '.repeat(10)));
  return findings.length === 0;
}

/** With `words`, only the checks whose names hold one. Sets the exit code. */
export async function runChecks(checks, tools, words) {
  const queue = checks.filter(
    ({ name }) => words.length === 0 || words.some((word) => name.includes(word)),
  );
  if (queue.length === 0) throw new Error(`No check has any of these in its name: ${words}`);
  async function worker() {
    while (queue.length > 0) if (!(await runCheck(queue.shift(), tools))) process.exitCode = 1;
  }
  await Promise.all(Array.from({ length: Math.min(2, availableParallelism()) }, worker));
}
