/**
 * Runs every module in one engine until it is optimised, and compares the digests with the addon's.
 */
import { readFileSync } from 'node:fs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { expressionOf } from './program.mjs';

/**
 * For each kind of run, how many passes it makes through a program and the least number of calls to
 * each operation. `tiering` uses the engine's default settings. JavaScriptCore optimises even a
 * function with no loop within 3,334 calls.
 */
export const EFFORTS = {
  baseline: { rounds: 1, calls: 1 },
  tiering: { rounds: 8, calls: 4000 },
  optimised: { rounds: 4, calls: 16 },
  js: { rounds: 3, calls: 60 },
};

const MAX_LISTED = 5;

export function shippedCode({ name }, run) {
  const path = fromRoot(`wasm/modules/${name}`);
  return run === 'js' ? readFileSync(`${path}.js`, 'utf8') : readFileSync(`${path}.wasm`);
}

/** Fail if the optimiser never ran, since the run would then say nothing about optimised code. */
function checkTier({ optimised }, run, { functions }, output) {
  if (!optimised || (run !== 'tiering' && run !== 'optimised')) return [];
  const compiled = new Set([...output.matchAll(optimised)].map(([, index]) => index));
  if (run === 'tiering') return compiled.size > 0 ? [] : ['the optimiser never ran'];
  return Object.entries(functions)
    .filter(([, index]) => !compiled.has(index))
    .map(([name]) => `${name} was never optimised`);
}

const stateOf = (on) => `the float kernel is ${on ? 'on' : 'off'}`;

function checkKernel({ floatKernel: expected }, { floatKernel: answers = [] }) {
  const wrong = answers.find((on) => on !== expected.on);
  return wrong === undefined ? [] : [`${stateOf(wrong)}, which engines.mjs does not expect`];
}

export async function checkHot({ host }, command, run, subjects, codeOf = shippedCode) {
  const effort = host.tiers ? EFFORTS[run] : EFFORTS.baseline;
  const results = await host.run(
    command,
    host.tiers?.[run === 'js' ? 'tiering' : run],
    subjects.map((subject) => expressionOf(subject, codeOf(subject.module, run), effort)),
  );
  const findings = results.flatMap(({ report, output }, i) => {
    const { module, names } = subjects[i];
    const wrong = Object.entries(report.wrong)
      .sort(([, a], [, b]) => a - b)
      .slice(0, MAX_LISTED)
      .map(([step, call]) => `wrong digest from call ${call}: ${names[step]}`);
    const others = [...checkKernel(subjects[i], report), ...checkTier(host, run, report, output)];
    return [...wrong, ...others].map((f) => `${module.name}: ${f}`);
  });
  const calls = results.reduce((sum, { report }) => sum + report.calls, 0);
  const states = results.flatMap(
    ({ report }) => report.floatKernel?.slice(0, 1).map(stateOf) ?? [],
  );
  return { findings, summary: [`${calls} calls`, ...states].join('; ') };
}
