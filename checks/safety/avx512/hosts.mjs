/**
 * The two places where the AVX-512 code can run. For each, `record` gives the workload's calls with
 * AVX-512 on, `link` is as `linkReplay`, and `env` runs that program, as env(1) does.
 * `spoils` says whether a call shows that the host gets its step wrong.
 */
import { pathToFileURL } from 'node:url';
import { fromRoot } from '../../../tools/lib/project.mjs';
import { ADDON_PATH } from '../../../tools/targets/addon.mjs';
import { KERNELS } from '../../../core-c/ops/poly.mjs';
import { shapeOf } from '../../../support/workload/calls.mjs';
import { record } from '../../../support/workload/record.mjs';
import { linkGuest, linkServer } from '../bochs/build.mjs';
import { replaySources } from '../native/replay.mjs';
import { linkForSteps } from '../native/steps.mjs';
import { recordingAt512 } from '../subjects.mjs';

export const CPU = {
  name: 'on this CPU',
  needs: [],
  record: recordingAt512,
  link: linkForSteps,
  env: ['env'],
  spoils: () => false,
};

const REMOTE = pathToFileURL(fromRoot('checks/safety/bochs/remote.mjs'));

export const BOCHS = {
  name: 'under Bochs',
  needs: ['bochs'],
  record: async (subject, cc) =>
    record(ADDON_PATH, {
      node: [process.execPath, `--import=${REMOTE}`],
      env: { ...process.env, RINGKEX_GUEST: await linkServer(subject, cc) },
    }),
  link: (options) => linkGuest({ ...options, sources: replaySources(options.parts) }),
  env: [process.execPath, 'checks/safety/bochs/run.mjs'],
  // The fused multiply-add of Bochs 2.7 is wrong when exactly 63 bits cancel. The float kernel's
  // products are that long unless its prime is small.
  spoils: (call) =>
    call.name === 'polyPlan' &&
    KERNELS[shapeOf(call).kernel] === 'float64' &&
    Buffer.from(call.args[2]).readBigUInt64LE() >= 2 ** 31,
};
