/** The checks of the engines. Each resolves to its `findings` and a `summary`. */
import { modules } from '../../tools/bindings/table.mjs';
import { floatCalls } from '../../support/relaxed.mjs';
import { uncovered } from '../../support/workload/calls.mjs';
import { record } from '../../support/workload/record.mjs';
import { ENGINES, FAULTY_BUN, WITHOUT_FMA } from './engines.mjs';
import { EFFORTS, checkHot, shippedCode } from './hot.mjs';
import {
  buildPlanted,
  buildPlantedCipher,
  buildPlantedHash,
  checkSealing,
  checkSentinel,
} from './planted.mjs';
import { floatKernelOf, subjectOf } from './program.mjs';

const made = new Map();
const once = (key, make) => made.get(key) ?? made.set(key, make()).get(key);

/** Rings choose other plans where the float kernel runs, so each case has its own recording. */
const recording = (fuses) =>
  once(`recording ${fuses}`, () => record(undefined, { relaxed: fuses }));

/** The subject of each module, or `only` of that one. */
async function subjects({ fuses = false, only }) {
  const all = await once(`subjects ${fuses}`, async () => {
    const [calls, fused] = await Promise.all([recording(fuses), recording(true)]);
    const [question] = floatCalls(fused, 'polyDescribe');
    if (floatCalls(calls).length > 0 !== fuses)
      throw new Error('the recording has the wrong kernels');
    return modules.map((module) => ({
      ...subjectOf(module, calls),
      floatKernel: module.name === 'poly' ? floatKernelOf(question, fuses) : undefined,
    }));
  });
  return all.filter(({ module }) => !only || module.name === only);
}

/** A check that runs with an engine's command, or says that the engine is missing. */
const using = (engine, name, needs, check) => ({
  name: `${engine.name}: ${name}`,
  needs: ['addon', ...needs],
  async run() {
    const program = await once(engine, engine.find);
    const { prefix = [], flags = [] } = engine;
    return program ? check([...prefix, program, ...flags]) : { missing: engine.name };
  },
});

const expectFinding = ({ findings }, pattern) => ({
  findings: findings.some((finding) => pattern.test(finding)) ? [] : ['the fault was not found'],
  summary: findings[0],
});

function* plantedChecks({ emscripten }) {
  const xwing = modules.find(({ name }) => name === 'xwing');
  const planted = () => once('planted', () => buildPlanted(emscripten, xwing));
  const only = ({ name }) => subjects({ only: name });
  for (const run of ['tiering', 'optimised']) {
    yield using(FAULTY_BUN, `a planted shuffle, ${run}`, ['emscripten'], async (command) => {
      const code = await planted();
      const result = await checkHot(FAULTY_BUN, command, run, await only(xwing), () => code);
      return expectFinding(result, /wrong digest/);
    });
  }
  yield using(FAULTY_BUN, 'a planted shuffle, sentinel', ['emscripten'], async ([bun]) =>
    checkSentinel(bun, await planted()),
  );
  const [node] = ENGINES;
  const hpke = modules.find(({ name }) => name === 'hpke');
  for (const [place, build] of [
    ['a cipher', buildPlantedCipher],
    ['a hash', buildPlantedHash],
  ]) {
    yield using(node, `a planted fault in ${place}`, ['emscripten'], async (command) => {
      const code = await build(emscripten, hpke);
      const result = await checkHot(node, command, 'optimised', await only(hpke), () => code);
      return expectFinding(result, /wrong digest/);
    });
  }
  yield using(node, 'a planted flag that keeps the optimiser off', [], async (command) => {
    const cold = { host: { ...node.host, tiers: { optimised: node.host.tiers.baseline } } };
    const result = await checkHot(cold, command, 'optimised', await only(xwing), shippedCode);
    return expectFinding(result, /never optimised/);
  });
  yield using(WITHOUT_FMA, 'a planted claim that it fuses', [], async (command) => {
    const claimed = await subjects({ ...WITHOUT_FMA, fuses: true });
    const result = await checkHot(WITHOUT_FMA, command, 'baseline', claimed);
    return expectFinding(result, /the float kernel is off/);
  });
}

export function* engineChecks(tools, { quick }) {
  yield {
    name: 'every operation is run',
    needs: [],
    run: async () => ({ findings: uncovered(await recording(false)) }),
  };
  for (const engine of ENGINES) {
    const all = engine.host.tiers ? Object.keys(EFFORTS) : ['js'];
    for (const run of quick ? (engine.quick ?? []) : all) {
      yield using(engine, run, [], async (command) =>
        checkHot(
          engine,
          command,
          run,
          await subjects(run === 'js' ? { only: engine.only } : engine),
        ),
      );
    }
  }
  yield using(FAULTY_BUN, 'sealed messages', [], ([bun]) => checkSealing(bun));
  if (!quick) yield* plantedChecks(tools);
}
