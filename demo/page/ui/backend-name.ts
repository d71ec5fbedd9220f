import type { Backend } from 'ringkex';

const NAMES = { native: 'Native addon', wasm: 'WASM SIMD', js: 'JavaScript' };

/** The addon's vector instructions, by Node's name for the CPU. */
const ADDONS = new Map([
  ['x64', 'AVX2 addon'],
  ['arm64', 'NEON addon'],
]);

export const isBackend = (name: string): name is Backend => Object.hasOwn(NAMES, name);

export const backendName = (backend: Backend, arch = ''): string =>
  (backend === 'native' && ADDONS.get(arch)) || NAMES[backend];
