/** The checks of the real core. Each resolves to its `findings` and a `summary`. */
import { readFileSync } from 'node:fs';
import { withRelaxedSimd } from '../../dist/esm/backend/relaxed.js';
import { ADDON_PATH } from '../../tools/targets/addon.mjs';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { modules, sourcesOf } from '../../tools/bindings/table.mjs';
import { buildFuzzer, neverCompared, writeSeeds } from './fuzz/fuzzer.mjs';
import { enableRelaxedSimd, floatCalls } from '../../support/relaxed.mjs';
import { distinct, uncovered } from '../../support/workload/calls.mjs';
import { record, temporaryPath } from '../../support/workload/record.mjs';
import { checkRejection } from './lib/rejection.mjs';
import {
  buildReporting,
  callsForThisCpu,
  once,
  recordings,
  sanitizerEnvironment,
} from './subjects.mjs';
import { CORE, SANITIZED_FLAGS, compileFor, linkAddon } from './native/builds.mjs';
import { checkDivisions } from './native/divisions.mjs';
import { checkImports } from './native/imports.mjs';
import { checkMemoryFunctions } from './native/memory.mjs';
import { checkRegisters, checkResidue, checkTaint } from './native/replay.mjs';
import { STEPPED, checkSteps } from './native/steps.mjs';
import { checkModule } from './wasm/check.mjs';

const BRIEF_FUZZ_RUNS = 3000;

/** Runs a check on a recording, and adds a finding for each operation that it lacks. */
async function covering(recording, check) {
  const calls = distinct(await recording());
  const result = await check(calls);
  return { ...result, findings: [...uncovered(calls), ...result.findings] };
}

async function checkSanitizedAddon(clang) {
  const objects = await compileFor(clang, 'avx2', CORE.sources, SANITIZED_FLAGS);
  const addon = await linkAddon(clang, objects, { flags: SANITIZED_FLAGS });
  const env = await sanitizerEnvironment();
  const [widest, narrow] = [temporaryPath(), temporaryPath()];
  const calls = await record(addon, { env, out: widest, avx512: true });
  await record(addon, { env, out: narrow });
  const script = ['checks/safety/sanitized.mjs', addon, widest, narrow];
  const misuse = await capture(process.execPath, script, { env });
  return { findings: uncovered(calls), summary: `${calls.length} valid calls, ${misuse.trim()}` };
}

async function fuzzBriefly() {
  const fuzz = await buildFuzzer(CORE);
  const corpus = writeSeeds(temporaryPath(), CORE, await callsForThisCpu());
  const { totals } = await fuzz(['-seed=1', `-runs=${BRIEF_FUZZ_RUNS}`, corpus]);
  const calls = totals.reduce((sum, { runs }) => sum + runs, 0);
  return { findings: neverCompared(totals), summary: `${calls} calls on each core` };
}

function* traceChecks(tools) {
  enableRelaxedSimd();
  for (const module of modules) {
    const reporting = once(() => buildReporting(tools.emscripten, sourcesOf([module]), module));
    // The calls are recorded on WASM, and a ring's plan is of no use to another target.
    for (const extension of module.name === 'poly' ? ['wasm'] : ['wasm', 'js']) {
      const file = `${module.name}.${extension}`;
      const bytes = readFileSync(fromRoot('wasm/modules', file));
      const shipped = extension === 'js' ? bytes.toString() : withRelaxedSimd(bytes);
      yield {
        name: `trace ${file}`,
        needs: ['emscripten'],
        quick: true,
        run: async () => {
          const calls = await recordings.wasm();
          const { findings, summary } = await checkModule(module, shipped, calls, reporting);
          const missing = uncovered(calls, new Map(Object.entries(module.operations)));
          if (module.name === 'poly' && floatCalls(calls).length === 0) {
            missing.push('the float kernel is not covered');
          }
          return { findings: [...missing, ...findings], summary };
        },
      };
    }
  }
}

/** The checks of one compiler's objects. The quick ones are those of the build that ships. */
function* compilerChecks(tools, compiler, { debug, quick }) {
  const cc = tools[compiler];
  const ships = compiler === (tools.cc?.version.includes('clang') ? 'clang' : 'gcc');
  for (const target of ['avx2', 'portable']) {
    for (const level of ['-O3', '-Os']) {
      // -O3 is among the shipped flags. Valgrind 3.19 cannot read clang's DWARF 5.
      const flags = [...(level === '-Os' ? [level] : []), ...(debug ? ['-gdwarf-4'] : [])];
      yield {
        name: `valgrind ${compiler} ${target} ${level}`,
        needs: [compiler, 'gcc', 'valgrind', 'addon'],
        quick: ships && target === 'avx2' && level === '-O3',
        run: () =>
          covering(recordings[target], (calls) => checkTaint(CORE, cc, target, flags, calls)),
      };
    }
  }
  const check = (name, run) => ({
    name: `${name} ${compiler}`,
    needs: [compiler, 'objdump', 'addon'],
    quick: ships,
    run,
  });
  for (const [feature, { title }] of Object.entries(STEPPED)) {
    yield check(`single steps ${title}`, async () =>
      checkSteps(CORE, cc, feature, distinct(await recordings.avx2()), { quick }),
    );
  }
  yield check('stack and wiping', () =>
    covering(callsForThisCpu, (calls) => checkResidue(CORE, cc, calls)),
  );
  yield check('registers', () =>
    covering(callsForThisCpu, (calls) => checkRegisters(CORE, cc, calls)),
  );
  yield check('memory functions', () => checkMemoryFunctions(cc));
}

/** Those marked `quick` make up `npm run test:safety -- --quick`. */
export function* realChecks(tools, options) {
  for (const compiler of ['gcc', 'clang']) yield* compilerChecks(tools, compiler, options);
  yield* traceChecks(tools);
  yield {
    name: 'imports of the addon',
    needs: ['objdump', 'addon'],
    quick: true,
    run: () => checkImports(ADDON_PATH),
  };
  yield {
    name: 'divisions in the addon',
    needs: ['objdump', 'addon'],
    quick: true,
    run: () => checkDivisions(CORE, tools.cc, ADDON_PATH),
  };
  yield {
    name: 'divisions with clang',
    needs: ['clang', 'objdump', 'addon'],
    run: () => checkDivisions(CORE, tools.clang),
  };
  for (const [target, recording] of Object.entries(recordings)) {
    yield {
      name: `implicit rejection ${target}`,
      needs: target === 'wasm' ? [] : ['gcc', 'addon'],
      quick: target !== 'portable',
      run: async () => checkRejection(await recording()),
    };
  }
  yield {
    name: 'sanitized addon',
    needs: ['clang', 'addon'],
    run: () => checkSanitizedAddon(tools.clang),
  };
  yield {
    name: 'each wipe in the TypeScript',
    needs: [],
    run: async () =>
      JSON.parse(await capture(process.execPath, ['checks/safety/wipes/mutants.mjs'])),
  };
  yield {
    name: 'brief soak',
    needs: ['addon'],
    run: async () => {
      await capture(process.execPath, ['checks/safety/soak.mjs', '--exchanges=2000', '--built']);
      return { findings: [] };
    },
  };
  yield { name: 'fuzz', needs: ['clang', 'addon'], run: fuzzBriefly };
}
