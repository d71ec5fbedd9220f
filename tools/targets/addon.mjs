/** Builds one target's addon. */
import { readFileSync } from 'node:fs';
import { compile } from '../compile/compile.mjs';
import { fromRoot } from '../lib/project.mjs';
import { modules, sourcesOf } from '../bindings/table.mjs';
import linux from './linux.mjs';
import { HOST, addonFile, hostSources } from './table.mjs';
import win32 from './win32.mjs';

/** @typedef {import('../compile/compile.mjs').Compiler} Compiler */
/** @typedef {import('./table.mjs').Target} Target */

/**
 * @typedef {object} System
 * @property {string[]} flags For every C file.
 * @property {boolean} anyCompiler Whether the machine's own compiler and linker will do.
 * @property {(cc: Compiler, objects: string[], flags: string[]) => Promise<string>} link
 */

export { AVX2_FLAGS } from './table.mjs';

/** @type {Record<string, System>} */
const SYSTEMS = { linux, win32 };

/** @type {(target: Target) => System} */
export const systemOf = ({ system }) => /** @type {System} */ (SYSTEMS[system]);

/** This machine's addon, once it is built. */
export const ADDON_PATH = fromRoot(addonFile(HOST));

/** With no libc to link against, there is no stack protector or fortified memcpy to call. */
const NO_LIBC = ['-fno-stack-protector', '-U_FORTIFY_SOURCE'];

/** For C programs that run on this machine, and are to be compiled as the addon is. */
export const NATIVE_FLAGS = ['-O3', ...linux.flags, ...NO_LIBC];

export const NAPI_SOURCES = ['native-node/addon.c'];
export const NAPI_FLAGS = ['-isystem', 'node_modules/node-api-headers/include'];

/** @type {(cc: Compiler) => boolean} */
const isClang = ({ version }) => version.includes('clang');

/**
 * The flags for a target's files that must run on any of its CPUs. Clang is kept from this machine's
 * headers, so its objects are the same wherever they are made.
 * @type {(cc: Compiler, target: Target) => string[]}
 */
export const flagsFor = (cc, target) => [
  ...['-O3', ...systemOf(target).flags, ...NO_LIBC, ...(target.baseFlags ?? [])],
  ...(isClang(cc) ? [`--target=${target.triple}`, '-ffreestanding', '-nostdlibinc'] : []),
];

/** Resolves to the objects of an addon. @type {(cc: Compiler, target: Target) => Promise<string[]>} */
async function compileObjects(cc, target) {
  const flags = flagsFor(cc, target);
  const anyCpu = [...NAPI_SOURCES, ...hostSources(target), 'build/generated/table.c'];
  const core = ['native-node/call.c', ...sourcesOf(modules)];
  return [
    ...(await compile(cc, anyCpu, [...flags, ...NAPI_FLAGS])),
    ...(await compile(cc, core, [...flags, ...target.flags])),
  ];
}

/** The flags with which `cc` links a target's programs. @type {(cc: Compiler, target: Target) => string[]} */
export const linkFlagsFor = ({ linker }, { triple }) =>
  linker ? [`--target=${triple}`, '-fuse-ld=lld'] : [];

/** Resolves to the bytes of an addon. @type {(cc: Compiler, target: Target) => Promise<Buffer>} */
export async function compileAddon(cc, target) {
  const flags = [...linkFlagsFor(cc, target), ...(target.linkFlags ?? []), '-nostdlib', '-s'];
  const linked = await systemOf(target).link(cc, await compileObjects(cc, target), flags);
  return readFileSync(linked);
}
