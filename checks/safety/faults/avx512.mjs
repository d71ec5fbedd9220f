/** Faults in the real AVX-512 code, which its checks must find with the real workload. */
import { HOSTS, recordingOn } from '../avx512/checks.mjs';
import { BOCHS } from '../avx512/hosts.mjs';
import { checkInstructions } from '../avx512/instructions.mjs';
import { checkResults } from '../avx512/results.mjs';
import { checkSteps512 } from '../avx512/steps.mjs';
import { CORE } from '../native/builds.mjs';
import { recordings } from '../subjects.mjs';
import { expecting, plantAmong } from './plant.mjs';
import { FAULTS } from './steps.mjs';

const STATEMENT = 'return _mm512_madd52hi_epu64(sum, a, b);';

/** The core, with this code before each upper product of the IFMA kernel. */
function coreWith(name, code) {
  const edit = ['vec/avx512.h', STATEMENT, `${code} ${STATEMENT}`];
  const sources = plantAmong(CORE.sources, ['at512/shoup52.c'], `avx512-${name}`, [edit]);
  return { ...CORE, sources };
}

async function wrongLane(cc) {
  const calls = await BOCHS.record(coreWith('lane', 'sum[7] += 8;'), cc);
  const { findings } = checkResults(BOCHS, calls, await recordings.avx2());
  return expecting([/^wrong digest/], findings);
}

async function leak(cc, host, kind) {
  const subject = coreWith(kind, FAULTS[kind]('(uint8_t)(a[0] ^ b[0])'));
  const recorded = await recordingOn(host, cc);
  const calls = recorded.filter(({ label }) => /^shoup modulo 5629\d{11}$/.test(label));
  const { findings } = await checkSteps512(subject, cc, host, calls, { quick: true });
  const patterns = [new RegExp(`^a secret ${kind} at \\w+ in shoup52.c`), /^no call reaches/];
  return expecting(patterns, findings);
}

async function instructions(cc) {
  const { findings } = await checkInstructions({ sources: ['checks/safety/faults/avx512.c'] }, cc);
  const hidden = ['gather', 'scatter', 'load', 'store'].map(
    (name) => new RegExp(`^addresses from .* in ${name}_avx512`),
  );
  return expecting([...hidden, /for any CPU: unmarked/], findings);
}

/** @type {(tools: { cc: object }) => Iterable<object>} */
export function* plantedAvx512Checks({ cc }) {
  const check = (name, needs, run) => ({
    name: `planted in the AVX-512 code${name}`,
    needs: ['objdump', 'addon', ...needs],
    run,
  });
  yield check(': instructions', [], () => instructions(cc));
  yield check(` ${BOCHS.name}: a wrong lane`, BOCHS.needs, () => wrongLane(cc));
  for (const host of HOSTS) {
    for (const kind of Object.keys(FAULTS)) {
      yield check(` ${host.name}: a secret ${kind}`, host.needs, () => leak(cc, host, kind));
    }
  }
}
