/** The checks of the engines. Each resolves to its `findings` and a `summary`. */
import { modules } from '../../tools/bindings/table.mjs';
import { uncovered } from '../../support/workload/calls.mjs';
import { record } from '../../support/workload/record.mjs';
import { ENGINES, FAULTY_BUN } from './engines.mjs';
import { EFFORTS, checkHot, shippedCode } from './hot.mjs';
import {
  buildPlanted,
  buildPlantedCipher,
  buildPlantedHash,
  checkSealing,
  checkSentinel,
} from './planted.mjs';
import { subjectOf } from './program.mjs';

const made = new Map();
const once = (key, make) => made.get(key) ?? made.set(key, make()).get(key);

const recording = () => once('recording', record);
const subjects = () =>
  once('subjects', async () => {
    const calls = await recording();
    return modules.map((module) => subjectOf(module, calls));
  });

/** A check that runs with an engine's command, or says that the engine is missing. */
const using = (engine, name, needs, check) => ({
  name: `${engine.name}: ${name}`,
  needs: ['addon', ...needs],
  async run() {
    const program = await once(engine, engine.find);
    return program ? check([...(engine.prefix ?? []), program]) : { missing: engine.name };
  },
});

const expectFinding = ({ findings }, pattern) => ({
  findings: findings.some((finding) => pattern.test(finding)) ? [] : ['the fault was not found'],
  summary: findings[0],
});

function* plantedChecks({ emscripten }) {
  const xwing = modules.find(({ name }) => name === 'xwing');
  const planted = () => once('planted', () => buildPlanted(emscripten, xwing));
  const only = async (module) => (await subjects()).filter((each) => each.module === module);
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
}

export function* engineChecks(tools, { quick }) {
  yield {
    name: 'every operation is run',
    needs: [],
    run: async () => ({ findings: uncovered(await recording()) }),
  };
  for (const engine of ENGINES) {
    const all = engine.host.tiers ? Object.keys(EFFORTS) : ['js'];
    for (const run of quick ? (engine.quick ?? []) : all) {
      yield using(engine, run, [], async (command) =>
        checkHot(engine, command, run, await subjects()),
      );
    }
  }
  yield using(FAULTY_BUN, 'sealed messages', [], ([bun]) => checkSealing(bun));
  if (!quick) yield* plantedChecks(tools);
}
