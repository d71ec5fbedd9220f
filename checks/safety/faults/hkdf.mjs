/** Faults in the real HMAC and HKDF, which the checks must find with the real workload. */
import { modules, sourcesOf } from '../../../tools/bindings/table.mjs';
import { temporaryPath } from '../../../support/workload/record.mjs';
import { buildFuzzer, writeSeeds } from '../fuzz/fuzzer.mjs';
import { CORE } from '../native/builds.mjs';
import { checkResidue, checkTaint } from '../native/replay.mjs';
import { buildWasm, buildReporting, recordings } from '../subjects.mjs';
import { checkModule } from '../wasm/check.mjs';
import { expecting, failureOf, plantAmong } from './plant.mjs';

const HMAC = 'sym/hmac.c';

const schedulesOn = async (target) =>
  (await recordings[target]()).filter(({ name }) => name === 'hpkeSchedule');

const withFault = (sources, name, old, planted) =>
  plantAmong(sources, [HMAC], name, [[HMAC, old, planted]]);

const coreWith = (...fault) => ({ ...CORE, sources: withFault(CORE.sources, ...fault) });

/** Zeros at the end of a short key change no result, so only a timing check can see them skipped. */
const SKIPS_ZEROS = [
  'skips-zeros',
  'if (length > function->block_bytes)',
  `while (length > 0 && length <= function->block_bytes && bytes[length - 1] == 0) length--;
  if (length > function->block_bytes)`,
];

async function valgrind(cc) {
  const calls = await schedulesOn('avx2');
  const { findings } = await checkTaint(coreWith(...SKIPS_ZEROS), cc, 'avx2', [], calls);
  return expecting([/secret branch or address: hpkeSchedule/, /^at .*hmac_set_key/], findings);
}

async function trace(emcc) {
  const whole = modules.find(({ name }) => name === 'hpke');
  const module = { ...whole, operations: { hpkeSchedule: whole.operations.hpkeSchedule } };
  const [name, ...edit] = SKIPS_ZEROS;
  const sources = withFault(sourcesOf([whole]), `${name}-wasm`, ...edit);
  const bytes = await buildWasm(emcc, sources, module);
  const reporting = () => buildReporting(emcc, sources, module);
  const { findings } = await checkModule(module, bytes, await schedulesOn('wasm'), reporting);
  return expecting([/secret branch.*hpkeSchedule/], findings);
}

async function residue(cc) {
  const subject = coreWith('deep-block', 'block[SHA2_MAX_BYTES],', 'block[32768],');
  const { findings } = await checkResidue(subject, cc, await schedulesOn('avx2'));
  return expecting([/are wiped: hpkeSchedule/, /remains on the stack: hpkeSchedule/], findings);
}

/** Only SHA-384 and SHA-512 overflow this block, so it shows that the seeds hold those. */
async function fuzzer() {
  const subject = coreWith('short-block', 'block[SHA2_MAX_BYTES],', 'block[SHA256_BYTES],');
  const fuzz = await buildFuzzer(subject);
  const corpus = writeSeeds(temporaryPath(), subject, await schedulesOn('avx2'));
  const failure = await failureOf(fuzz(['-runs=0', '-symbolize=0', corpus], { crashes: corpus }));
  return expecting([/stack-buffer-overflow/], failure);
}

export function* plantedHkdfChecks({ gcc, emscripten }) {
  const checks = [
    ['a branch, natively', ['gcc', 'valgrind', 'addon'], () => valgrind(gcc)],
    ['a branch, in WASM', ['emscripten'], () => trace(emscripten)],
    ['a deep frame', ['gcc', 'addon'], () => residue(gcc)],
    ['a write past the end', ['clang', 'addon'], fuzzer],
  ];
  for (const [name, needs, run] of checks) yield { name: `planted in HKDF: ${name}`, needs, run };
}
