/** The checks of the arm64 addon, by name. Each resolves to its `findings` and a `summary`. */
import { OLDEST_CPU, buildArm64Addon, emulator } from '../../support/arm64.mjs';
import { distinct, uncovered } from '../../support/workload/calls.mjs';
import { record } from '../../support/workload/record.mjs';
import { findArm64Node } from '../../support/download.mjs';
import { checkRejection } from '../safety/lib/rejection.mjs';
import { CORE } from '../safety/native/builds.mjs';
import { checkLayer, checkLemmas } from './arithmetic.mjs';
import { checkDivisions, checkSegments } from './binary.mjs';
import { PLANTED, unwipedRegisters } from './planted.mjs';
import { FEATURES, checkRegisters, checkStack, checkTraces } from './replays.mjs';

/** A prime, so that the cases taken do not share their low bits. */
const QUICK_STEP = 251;

/** The workload runs on the oldest CPU, so an instruction too new for its path would fault. */
async function buildAndRecord() {
  const addon = await buildArm64Addon();
  const node = [...emulator(OLDEST_CPU), await findArm64Node()];
  return { addon, calls: await record(addon, { node }) };
}

/** One call for each step, operation and status, whatever its lengths. */
function firstOfEachStep(calls) {
  const seen = new Set();
  return calls.filter(({ label, name, status }) => {
    const key = [label, name, status].join();
    return !seen.has(key) && seen.add(key);
  });
}

export function arm64Checks(cc, { quick }) {
  let recording;
  const recorded = () => (recording ??= buildAndRecord());
  const calls = async () => (quick ? firstOfEachStep : distinct)((await recorded()).calls);
  const step = quick ? QUICK_STEP : 1;

  async function traces() {
    const { findings, summary, used } = await checkTraces(CORE, cc, await calls(), { quick });
    const unused = Object.keys(FEATURES).filter((name) => !used.includes(name));
    findings.push(...uncovered(await calls()), ...unused.map((name) => `${name} never ran`));
    return { findings, summary };
  }

  const planted = {
    ...Object.fromEntries(
      Object.entries(PLANTED).map(([name, run]) => [`planted faults: ${name}`, () => run(cc)]),
    ),
    'planted faults: registers': async () => unwipedRegisters(cc, await calls()),
  };

  return {
    traces,
    'the vector layer': () => checkLayer(cc),
    '16-bit lemmas': () => checkLemmas(cc, 'lemmas16', step),
    'wider lemmas': () => checkLemmas(cc, 'lemmas_wide', quick ? 10 : 1),
    stack: async () => checkStack(CORE, cc, await calls()),
    registers: async () => checkRegisters(CORE, cc, await calls()),
    'implicit rejection': async () => checkRejection((await recorded()).calls),
    segments: async () => checkSegments((await recorded()).addon),
    divisions: () => checkDivisions(CORE, cc),
    ...(quick ? {} : planted),
  };
}
