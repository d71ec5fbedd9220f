/**
 * The addons. A target is a system and a CPU, each of which has one file in native-node. They go by
 * Node's names for them, by which the loader finds its own addon, so it needs no list but this.
 */

/** @typedef {{ name: string, system: string, cpu: string, triple: string, flags: string[], baseFlags?: string[], linkFlags?: string[] }} Target */

/** What native-node/cpu/x64.c demands. Optional instructions get no flag: see core-c/cpu_features.h. */
export const AVX2_FLAGS = ['-mavx2', '-mbmi', '-mbmi2', '-mfma', '-mpopcnt'];

/**
 * Armv8.0, whatever the compiler's default. A host may keep x18 for a shadow stack. Early Cortex-A53s
 * have two errata that give wrong results, and pages may be as large as 64 kB.
 */
const ARM64_FLAGS = ['-march=armv8-a', '-ffixed-x18', '-mfix-cortex-a53-835769'];
const ARM64_LINK_FLAGS = ['-Wl,--fix-cortex-a53-843419,-z,max-page-size=65536'];

/** `triple` is clang's name for the target, and `flags` are for the core alone, and `baseFlags` for every file. @type {Target[]} */
export const TARGETS = [
  { system: 'linux', cpu: 'x64', triple: 'x86_64-linux-gnu', flags: AVX2_FLAGS },
  { system: 'win32', cpu: 'x64', triple: 'x86_64-w64-windows-gnu', flags: AVX2_FLAGS },
  {
    system: 'linux',
    cpu: 'arm64',
    triple: 'aarch64-linux-gnu',
    flags: [],
    baseFlags: ARM64_FLAGS,
    linkFlags: ARM64_LINK_FLAGS,
  },
].map((row) => ({ name: `${row.system}-${row.cpu}`, ...row }));

export const NAMES = TARGETS.map(({ name }) => name);

/** This machine's name as a target, whether or not it is one. */
export const HOST = `${process.platform}-${process.arch}`;

/** @type {(name: string) => Target | undefined} */
export const findTarget = (name) => TARGETS.find((target) => target.name === name);

/** A target's addon, from the package's root. @type {(name: string) => string} */
export const addonFile = (name) => `dist/native/ringkex-${name}.node`;

/** The C files that know a target's CPU and system. @type {(target: Target) => string[]} */
export const hostSources = ({ cpu, system }) => [
  `native-node/cpu/${cpu}.c`,
  ...(cpu === 'x64' ? ['native-node/cpu/x64_memory.c'] : []),
  `native-node/system/${system}.c`,
];
