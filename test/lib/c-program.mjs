/** Builds and runs the small C programs that test kernels which no public call isolates. */
import { AVX2_FLAGS } from '../../tools/targets/addon.mjs';
import { compile, findCompiler, link } from '../../tools/compile/compile.mjs';
import { capture } from '../../tools/lib/project.mjs';
import {
  ARM64_FLAGS,
  ARM64_TOOLS,
  emulator,
  findArm64Compiler,
  linkArm64,
} from '../../support/arm64.mjs';
import { need } from '../../support/needs.mjs';
import { cpuReports } from '../../support/addon.mjs';

/** Compiler flags for each target of the vector layer that runs natively, or under QEMU. */
export const TARGETS = {
  portable: ['-O2', '-DRK_PORTABLE'],
  avx2: ['-O2', ...AVX2_FLAGS],
  neon: ['-O3', ...ARM64_FLAGS],
  'interval, scalar': ['-O1', '-DRK_INTERVAL', '-DVEC_SCALAR'],
  'interval, 16 bytes': ['-O1', '-DRK_INTERVAL', '-DVEC_BYTES=16'],
  'interval, 32 bytes': ['-O1', '-DRK_INTERVAL', '-DVEC_BYTES=32'],
  'interval, 64 bytes': ['-O1', '-DRK_INTERVAL', '-DVEC_BYTES=64'],
};

/** Resolves to the command that runs an arm64 program. */
export async function buildEmulated(context, sources, flags) {
  const cc = need(context, await findArm64Compiler(), ARM64_TOOLS);
  return [...emulator(), await linkArm64(cc, await compile(cc, sources, flags))];
}

/**
 * Resolves to a function that runs the program, and rejects with its output if it fails.
 * The program is stopped if its test times out.
 */
export async function buildProgram(context, sources, flags) {
  if (flags.includes(ARM64_FLAGS[0])) {
    const [qemu, ...words] = await buildEmulated(context, sources, flags);
    return (...args) => capture(qemu, [...words, ...args.map(String)], { signal: context.signal });
  }
  const cc = need(context, await findCompiler(process.env.CC || 'cc'), 'a C compiler');
  if (flags.includes('-mavx2')) need(context, cpuReports('avx2'), 'a CPU with AVX2');
  const program = await link(cc, await compile(cc, sources, flags), ['-lm']);
  return (...args) => capture(program, args.map(String), { signal: context.signal });
}
