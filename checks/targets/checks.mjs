/** The checks of the addons on other machines. Each resolves to its `findings` and a `summary`. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { modules } from '../../tools/bindings/table.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { distinct, uncovered } from '../../support/workload/calls.mjs';
import { record, temporaryPath } from '../../support/workload/record.mjs';
import { fromNpm } from '../../support/download.mjs';
import { EFFORTS } from '../engines/hot.mjs';
import { replayExpressionOf, subjectOf } from '../engines/program.mjs';
import { FAULTS, faultCalls } from '../safety/faults/subject.mjs';
import { CORE } from '../safety/native/builds.mjs';
import { callsForThisCpu } from '../safety/subjects.mjs';
import { MACHINES } from './machines.mjs';
import { runOn } from './stage.mjs';
import { findWine } from './windows/wine.mjs';
import { checkWiping } from './windows/wiping.mjs';

const made = new Map();
const once = (key, make) => made.get(key) ?? made.set(key, make()).get(key);

const subjects = () =>
  once('subjects', async () => {
    const calls = await record();
    return modules.map((module) => subjectOf(module, calls));
  });

const pathOn = ({ pathOf }, path) => pathOf?.(path) ?? path;

/** Compares the digests of every operation on the target's addon with those computed here. */
async function checkDigests(machine, command, stage, given) {
  const script = join(stage, 'build', `${basename(temporaryPath())}.cjs`);
  const reports = given.map((subject) =>
    replayExpressionOf(subject, `cores.${subject.module.name}Core()`, EFFORTS.optimised),
  );
  writeFileSync(
    script,
    `const cores = require('./cores.cjs');\nconsole.log(JSON.stringify([${reports}]));`,
  );
  const { status, output } = await runOn(machine, command, [pathOn(machine, script)], {
    cwd: stage,
  });
  if (status !== 0) return { findings: [`ended with ${status}\n${output.slice(-1000)}`] };
  const results = JSON.parse(output.trim().split('\n').at(-1));
  return {
    findings: results.flatMap(({ wrong }, i) =>
      Object.keys(wrong).map((step) => `wrong digest: ${given[i].names[step]}`),
    ),
    summary: `${results.reduce((sum, { calls }) => sum + calls, 0)} calls`,
  };
}

async function findBundler({ bundler }) {
  const manifest = fromRoot('test/node_modules/rolldown/package.json');
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  return fromNpm(`@rolldown/binding-${bundler}@${version}`, `rolldown-binding.${bundler}.node`);
}

/** Runs one tier's tests on the addon. CI is set so that an addon that does not load is a failure. */
async function checkBackend(machine, command, stage, tier, files) {
  const report = temporaryPath();
  const args = [
    ...['node_modules/vitest/vitest.mjs', 'run', '--project=native', '--maxWorkers=1'],
    '--reporter=dot', // Only this reporter says when a worker did not start.
    ...['--reporter=json', `--outputFile=${pathOn(machine, report)}`],
    ...files,
  ];
  const env = {
    CI: 'true',
    RINGKEX_TIER: tier,
    NAPI_RS_NATIVE_LIBRARY_PATH: pathOn(
      machine,
      await once(machine.bundler, () => findBundler(machine)),
    ),
    RINGKEX_CPU_REPORTS: machine.features,
  };
  const { status, output } = await runOn(machine, command, args, { cwd: join(stage, 'test'), env });
  const ended = `ended with ${status}\n${output.slice(-2000)}`;
  if (!existsSync(report)) return { findings: [ended] };
  const { testResults, numPassedTests, numPendingTests } = JSON.parse(readFileSync(report, 'utf8'));
  const findings = testResults.flatMap(({ name, message, assertionResults }) => [
    ...(message ? [`${name}: ${message}`] : []),
    ...assertionResults.flatMap(({ fullName, failureMessages }) =>
      failureMessages.map((text) => `${name}: ${fullName}: ${text.slice(0, 500)}`),
    ),
  ]);
  if (findings.length === 0 && (status !== 0 || numPassedTests === 0)) findings.push(ended);
  return { findings, summary: `${numPassedTests} passed, ${numPendingTests} skipped` };
}

const expectFinding = ({ findings }, pattern) => ({
  findings: findings.some((finding) => pattern.test(finding)) ? [] : ['the fault was not found'],
  summary: findings[0],
});

/** A check that runs with the command that `find` resolves to, or says what is missing. */
const using = (what, find, name, check) => ({
  name: `${what}: ${name}`,
  needs: ['addon', 'clang and lld'],
  async run() {
    const command = await once(find, find);
    return command ? check(command) : { missing: `${what} (.ci/install targets)` };
  },
});

function* wipingChecks() {
  const calls = async () => distinct(await callsForThisCpu());
  yield using('Windows', findWine, 'wiping', async (wine) => {
    const { findings, summary } = await checkWiping(wine, CORE, await calls());
    return { findings: [...uncovered(await calls()), ...findings], summary };
  });
  yield using('Windows', findWine, 'wiping, a planted deep frame', async (wine) =>
    expectFinding(await checkWiping(wine, FAULTS, faultCalls('deepStack')), /remains on the stack/),
  );
  yield using('Windows', findWine, 'wiping, a planted loss of registers', async (wine) => {
    const result = await checkWiping(wine, FAULTS, faultCalls('sound'), { planted: true });
    return expectFinding(result, /not kept/);
  });
}

/** `stage` is the unpacked tarball. `files` picks among the backend tests. */
export function* targetChecks(stage, files) {
  for (const machine of MACHINES) {
    yield using(machine.name, machine.find, 'digests', async (command) =>
      checkDigests(machine, command, stage, await subjects()),
    );
  }
  const [first] = MACHINES;
  yield using(first.name, first.find, 'digests, a planted wrong one', async (command) => {
    const [subject] = await subjects();
    const planted = { ...subject, expected: subject.expected.with(0, subject.expected[0] + 1) };
    return expectFinding(await checkDigests(first, command, stage, [planted]), /wrong digest/);
  });
  yield* wipingChecks();
  for (const machine of MACHINES) {
    yield using(machine.name, machine.find, 'backend tests', (command) =>
      checkBackend(machine, command, stage, 'quick', files),
    );
    if (machine.lacksJava) continue;
    yield using(machine.name, machine.find, 'Bouncy Castle', (command) =>
      checkBackend(machine, command, stage, 'peers', ['bouncy-castle']),
    );
  }
}
