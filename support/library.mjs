/** The built package, for scripts that run outside vitest. */
import { createRequire } from 'node:module';

const require = createRequire(new URL('../package.json', import.meta.url));

/** An entry point by its public name, such as 'ringkex/poly'. */
export const load = (name) => require(name);

/** The raw operations of one module of the core, such as 'hpke', on the current backend. */
export const core = (name) => require('./build/cores.cjs')[`${name}Core`]();
