/** The checks that replay recorded calls under QEMU, on the objects that the addon is made of. */
import { compile } from '../../tools/compile/compile.mjs';
import { flagsFor } from '../../tools/targets/addon.mjs';
import { hostSources } from '../../tools/targets/table.mjs';
import {
  ARM64,
  ARM64_FLAGS,
  NEWEST_CPU,
  emulator,
  linkArm64,
  pluginOptions,
} from '../../support/arm64.mjs';
import { compileWith } from '../safety/native/builds.mjs';
import { RESIDUE_LINK_FLAGS, runReplay, stackSummary } from '../safety/native/replay.mjs';

/** The bits of core-c/cpu_features.h that Arm has. */
export const FEATURES = { aes: 1, clmul: 2, sha256: 8, sha3: 16 };

export const compileCore = (cc, sources, extra = []) =>
  compile(cc, sources, [...flagsFor(cc, ARM64), ...extra]);

async function replay(subject, cc, calls, { sources, objects, linkFlags, wrapper, tag }) {
  const own = ['checks/safety/native/replay.c', ...sources, subject.table];
  const all = [
    ...(await compile(cc, own, ['-O2', ...ARM64_FLAGS])),
    ...(await compile(cc, hostSources(ARM64), flagsFor(cc, ARM64))),
    ...objects,
  ];
  const program = await linkArm64(cc, all, ['-Wl,-z,now', ...(linkFlags ?? [])]);
  return runReplay({ subject, program, target: 'neon', calls, tag, wrapper });
}

/** `used` names the optional instructions that ran. `quick` tries one other secret, not four. */
export async function checkTraces(subject, cc, calls, { cpu, quick } = {}) {
  const plugin = await pluginOptions(cc, 'checks/arm64/tracer.c');
  const { tagged, findings } = await replay(subject, cc, calls, {
    sources: ['checks/safety/native/secrets.c', 'checks/arm64/marks.c'],
    objects: await compileWith('ct_declassify', ['-DRK_CHECK_TIMING'], subject.sources, (...rest) =>
      compileCore(cc, ...rest),
    ),
    linkFlags: ['-no-pie'], // QEMU names the functions only of a program at a fixed address
    wrapper: emulator(cpu, ...plugin, ...(quick ? ['-E', 'RINGKEX_QUICK=1'] : [])),
    tag: 'traced',
  });
  const traced = new Set(tagged.filter(([, events]) => events > 0).map(([call]) => call));
  if (traced.size < calls.length) findings.push(`only ${traced.size} calls left a trace`);
  const events = tagged.reduce((sum, [, count]) => sum + count, 0);
  const used = Object.keys(FEATURES).filter((name) =>
    tagged.some((row) => row[2] & FEATURES[name]),
  );
  const summary = `${calls.length} calls, ${events} blocks and addresses, with [${used}]`;
  return { findings, summary, used };
}

const compileCaller = (cc, { sources }) => compileCore(cc, ['native-node/call.c', ...sources]);

export async function checkStack(subject, cc, calls) {
  const { tagged, findings } = await replay(subject, cc, calls, {
    sources: ['checks/safety/native/residue.c'],
    objects: await compileCaller(cc, subject),
    linkFlags: RESIDUE_LINK_FLAGS,
    wrapper: emulator(),
    tag: 'depth',
  });
  return { findings, summary: stackSummary(subject, tagged) };
}

/** `unwiped` plants a fault: the registers are left as they are. */
export async function checkRegisters(subject, cc, calls, { unwiped } = {}) {
  const { tagged, findings } = await replay(subject, cc, calls, {
    sources: ['checks/safety/native/registers.c'],
    objects: await compileCaller(cc, subject),
    linkFlags: ['-Wl,--wrap=cpu_wipe_registers'],
    wrapper: emulator(NEWEST_CPU, ...(unwiped ? ['-E', 'RINGKEX_UNWIPED=1'] : [])),
    tag: 'compared',
  });
  return { findings, summary: `${tagged.length} pairs of calls` };
}
