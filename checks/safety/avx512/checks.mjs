/** The checks of the AVX-512 code. They run under Bochs, and also on this CPU if it can. */
import { hasAvx512 } from '../../../support/addon.mjs';
import { CORE } from '../native/builds.mjs';
import { recordings } from '../subjects.mjs';
import { BOCHS, CPU } from './hosts.mjs';
import { checkInstructions } from './instructions.mjs';
import { checkResults } from './results.mjs';
import { checkSteps512 } from './steps.mjs';

export const HOSTS = hasAvx512() ? [CPU, BOCHS] : [BOCHS];

const made = new Map();

/** The workload on the real core, with AVX-512 on. */
export function recordingOn(host, cc) {
  if (!made.has(host)) made.set(host, host.record(CORE, cc));
  return made.get(host);
}

/** `cc` builds the addon that ships. */
export function* avx512Checks({ cc, clang }, { quick }) {
  for (const host of HOSTS) {
    const check = (name, isQuick, run) => ({
      name: `AVX-512 ${host.name}: ${name}`,
      needs: ['objdump', 'addon', ...host.needs],
      quick: isQuick,
      run: async () => run(await recordingOn(host, cc)),
    });
    yield check('results', true, async (calls) =>
      checkResults(host, calls, await recordings.avx2()),
    );
    // A step costs less under Bochs than a signal does on the CPU.
    yield check('single steps', host === BOCHS, (calls) =>
      checkSteps512(CORE, cc, host, calls, { quick }),
    );
  }
  const needs = ['objdump', 'addon'];
  yield {
    name: 'AVX-512 instructions',
    needs,
    quick: true,
    run: () => checkInstructions(CORE, cc),
  };
  yield {
    name: 'AVX-512 with clang: instructions',
    needs: ['clang', ...needs],
    run: () => checkInstructions(CORE, clang),
  };
  yield {
    name: 'AVX-512 with clang: single steps',
    needs: ['clang', ...needs, ...BOCHS.needs],
    run: async () => checkSteps512(CORE, clang, BOCHS, await recordingOn(BOCHS, cc)),
  };
}
