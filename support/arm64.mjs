/** Builds C programs for Linux on arm64, and runs them under QEMU. */
import { existsSync } from 'node:fs';
import { compile, findCrossCompiler, link } from '../tools/compile/compile.mjs';
import { findProgram, fromRoot } from '../tools/lib/project.mjs';
import { linkFlagsFor } from '../tools/targets/addon.mjs';
import { buildAddons } from '../tools/targets/dist.mjs';
import { HOST, addonFile, findTarget } from '../tools/targets/table.mjs';

export const ARM64 = findTarget('linux-arm64');

/** Debian's cross libraries. */
const LIBRARIES = '/usr/aarch64-linux-gnu';

/**
 * The oldest CPU is Armv8.0, where any later instruction faults. The newest has every feature that
 * QEMU knows, except SVE.
 */
export const [OLDEST_CPU, NEWEST_CPU] = ['cortex-a53', 'max,sve=off,sme=off,pauth=off'];

export const ARM64_TOOLS = 'clang, lld, qemu-aarch64 and a libc for arm64';

/** Resolves to the compiler, if all of ARM64_TOOLS are there. */
export const findArm64Compiler = async () =>
  findProgram('qemu-aarch64') && existsSync(`${LIBRARIES}/include/stdio.h`) && findCrossCompiler();

/** Puts the arm64 addon in dist, beside this machine's, and resolves to its path. */
export async function buildArm64Addon() {
  const reason = (await buildAddons([...new Set([HOST, ARM64.name])])).get(ARM64.name);
  if (reason) throw new Error(`The arm64 addon was not built: ${reason}`);
  return fromRoot(addonFile(ARM64.name));
}

/** For a program's own files, which unlike the core may use the libc. */
export const ARM64_FLAGS = [`--target=${ARM64.triple}`, ...ARM64.baseFlags];

export const linkArm64 = (cc, objects, flags = []) =>
  link(cc, objects, [...linkFlagsFor(cc, ARM64), ...flags]);

/** The command prefix that runs an arm64 program under QEMU. */
export const emulator = (cpu = NEWEST_CPU, ...options) => [
  ...['qemu-aarch64', '-L', LIBRARIES, '-cpu', cpu],
  ...options,
];

/** Resolves to the options that load a plugin, built from this source for this machine. */
export async function pluginOptions(cc, source) {
  const objects = await compile(cc, [source], ['-O2', '-fPIC', '-Isupport']);
  return ['-plugin', await link(cc, objects, ['-shared'], '.so')];
}
