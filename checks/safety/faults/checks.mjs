/** Shows that each check fires on the faults of its kind, and stays quiet on sound code. */
import { link } from '../../../tools/compile/compile.mjs';
import { capture } from '../../../tools/lib/project.mjs';
import { buildFuzzer, writeSeeds } from '../fuzz/fuzzer.mjs';
import { cpuReports } from '../../../support/addon.mjs';
import { distinct, operationsOf, uncovered } from '../../../support/workload/calls.mjs';
import { record, temporaryPath } from '../../../support/workload/record.mjs';
import { checkRejection } from '../lib/rejection.mjs';
import {
  buildJsModule,
  buildWasm,
  buildReporting,
  recordings,
  sanitizerEnvironment,
} from '../subjects.mjs';
import { CORE, SANITIZED_FLAGS, compileFor, linkAddon } from '../native/builds.mjs';
import { checkDivisions } from '../native/divisions.mjs';
import { checkImports } from '../native/imports.mjs';
import { checkRegisters, checkResidue, checkTaint } from '../native/replay.mjs';
import { checkModule } from '../wasm/check.mjs';
import { expecting, failureOf } from './plant.mjs';
import { FAULTS, faultCalls } from './subject.mjs';

const TIMING = ['sound', 'declaredSeed', 'secretBranch', 'secretIndex', 'indexBesideSeed'];

async function valgrind(cc) {
  const calls = faultCalls(...TIMING, 'indexWithAes', 'indexWithoutAes');
  const { findings } = await checkTaint(FAULTS, cc, 'avx2', [], calls);
  return expecting(
    [
      ...[/address: secretBranch/, /address: secretIndex/, /address: indexBesideSeed/],
      ...[/address: indexWithAes/, /address: indexWithoutAes/],
    ],
    findings.filter((text) => text.startsWith('a secret')),
  );
}

async function findingsInTraces(emcc, build) {
  const names = [...TIMING, 'secretSelect', 'secretDivision', 'deepStack'];
  const [whole] = FAULTS.modules;
  const operations = Object.fromEntries(names.map((name) => [name, whole.operations[name]]));
  const module = { ...whole, operations };
  const code = await build(emcc, FAULTS.sources, module);
  const reporting = () => buildReporting(emcc, FAULTS.sources, module);
  return (await checkModule(module, code, faultCalls(...names), reporting)).findings;
}

async function trace(emcc) {
  const findings = await findingsInTraces(emcc, buildWasm);
  const patterns = [
    ...[/secret branch.*secretBranch/, /secret address.*secretIndex/],
    ...[/secret address.*indexBesideSeed/, /secret select.*secretSelect/],
    ...[/secret division.*secretDivision/, /a trap.*deepStack/],
  ];
  return expecting(patterns, findings);
}

/** In a js module, a `select` is a conditional expression. One more fault writes outside the memory. */
async function traceJsModule(emcc) {
  const findings = await findingsInTraces(emcc, async (...args) => {
    const counting = (await buildJsModule(...args)).replaceAll(
      '.setInt32(',
      '$&(aside[0]++, 0) + ',
    );
    return `const aside = new Int32Array(1);${counting}`;
  });
  const patterns = [
    ...[/secret branch.*secretBranch/, /secret address.*secretIndex/],
    ...[/secret address.*indexBesideSeed/, /secret branch.*secretSelect/],
    ...[/secret division.*secretDivision/, /a trap.*deepStack/, /writes to a global/],
  ];
  return expecting(patterns, findings);
}

async function residue(cc) {
  const deep = ['deepStack', 'deepWithAes', 'deepWithoutAes'];
  const { findings } = await checkResidue(FAULTS, cc, faultCalls('sound', ...deep));
  const patterns = deep.flatMap((name) => [`are wiped: ${name}`, `remains on the stack: ${name}`]);
  return expecting(
    patterns.map((pattern) => new RegExp(pattern)),
    findings,
  );
}

async function registers(cc) {
  const calls = await recordings.avx2();
  const { findings } = await checkRegisters(CORE, cc, distinct(calls), { unwiped: 'all' });
  return expecting([/in a vector register/, /in an integer register/], findings);
}

async function wideRegisters(cc) {
  if (!cpuReports('avx512ifma')) return { unsupported: 'AVX-512' };
  const calls = (await recordings.avx2()).filter(({ name }) => name === 'mlkemGenerate');
  const { findings } = await checkRegisters(CORE, cc, distinct(calls), { unwiped: 'avx512' });
  return expecting([/in a vector register/], findings);
}

/** A library that is linked without the addon's memory functions. */
async function imports(cc) {
  const sources = ['core-c/sym/keccak.c', 'core-c/sym/keccak_lanes.c'];
  const objects = await compileFor(cc, 'avx2', sources);
  const { findings } = await checkImports(
    await link(cc, objects, ['-shared', '-nostdlib'], '.node'),
  );
  return expecting([/imports mem(cpy|set)/], findings);
}

async function fuzzer() {
  const fuzz = await buildFuzzer(FAULTS);
  const patterns = {
    overread: /heap-buffer-overflow/,
    signedOverflow: /signed integer overflow/,
    targetsDiffer: /targetsDiffer: out differs/,
    outputUnwritten: /outputUnwritten: out differs/,
    indexWithoutAes: /indexWithoutAes: out depends on the CPU/,
    failureReleasesSecret: /holds a secret after a failure/,
  };
  const findings = [];
  for (const name of ['sound', ...Object.keys(patterns)]) {
    const corpus = writeSeeds(temporaryPath(), FAULTS, faultCalls(name));
    findings.push(
      ...(await failureOf(fuzz(['-runs=0', '-symbolize=0', corpus], { crashes: corpus }))),
    );
  }
  return expecting(Object.values(patterns), findings);
}

async function sanitizedAddon(clang) {
  const objects = await compileFor(clang, 'avx2', FAULTS.sources, SANITIZED_FLAGS);
  const addon = await linkAddon(clang, objects, { flags: SANITIZED_FLAGS, table: FAULTS.table });
  const script = `import { loadAddon } from './support/addon.mjs';
    loadAddon(process.argv[1])[process.argv[2]](new Uint8Array(32), new Uint8Array(32).fill(127));`;
  const env = await sanitizerEnvironment();
  const findings = [];
  for (const name of ['sound', 'overread', 'signedOverflow']) {
    const run = capture(process.execPath, ['--input-type=module', '-e', script, addon, name], {
      env,
    });
    findings.push(...(await failureOf(run)));
  }
  return expecting([/heap-buffer-overflow/, /signed integer overflow/], findings);
}

async function idleMove(cc) {
  const idle = ['-include', 'checks/safety/faults/idle-move.h'];
  const faulty = 'core-c/mlkem/mlkem.c';
  const sound = CORE.sources.filter((source) => source !== faulty);
  const objects = [
    ...(await compileFor(cc, 'avx2', [faulty], idle)),
    ...(await compileFor(cc, 'avx2', sound)),
  ];
  const calls = await record(await linkAddon(cc, objects));
  const patterns = ['ML-KEM-512', 'ML-KEM-768', 'ML-KEM-1024'].map((name) => new RegExp(name));
  const findings = checkRejection(calls).findings;
  return expecting(patterns, findings);
}

export function* plantedChecks({ gcc, clang, emscripten }) {
  const checks = [
    ['valgrind', ['gcc', 'valgrind', 'addon'], () => valgrind(gcc)],
    ['trace', ['emscripten'], () => trace(emscripten)],
    ['trace of a js module', ['emscripten'], () => traceJsModule(emscripten)],
    ['stack and wiping', ['gcc', 'addon'], () => residue(gcc)],
    ['registers', ['gcc', 'addon'], () => registers(gcc)],
    ['registers of AVX-512', ['gcc', 'addon'], () => wideRegisters(gcc)],
    ['imports', ['gcc', 'objdump', 'addon'], () => imports(gcc)],
    ['implicit rejection', ['gcc', 'addon'], () => idleMove(gcc)],
    ['fuzz', ['clang', 'addon'], fuzzer],
    ['sanitized addon', ['clang', 'addon'], () => sanitizedAddon(clang)],
    [
      'divisions',
      ['gcc', 'objdump', 'addon'],
      async () =>
        expecting([/div\w* in rk_secret_division/], (await checkDivisions(FAULTS, gcc)).findings),
    ],
    [
      'coverage',
      [],
      async () => {
        const table = operationsOf(FAULTS.modules);
        const calls = faultCalls(...[...table.keys()].filter((name) => name !== 'overread'));
        return expecting([/overread is not covered/], uncovered(calls, table));
      },
    ],
  ];
  for (const [name, needs, run] of checks) yield { name: `planted faults: ${name}`, needs, run };
}
