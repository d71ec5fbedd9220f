/**
 * The constructors for parameters in the operation table. Every other .mjs file in this folder,
 * except facts.mjs and sources.mjs, lists the operations of one module. tools/bindings/generate.mjs
 * turns them into C prototypes, the addon's length checks, the WASM exports and the TypeScript
 * bindings.
 *
 * An operation `fooBar` is the C function `int32_t rk_foo_bar(...)`, with its parameters in order.
 * It returns 0, or a positive status after writing nothing secret to its outputs. Buffers have no
 * alignment, except scratch (64 bytes). Another thread may be writing to them, so an operation
 * copies whatever it checks. It need not wipe its locals: the bindings wipe the stack and scratch.
 *
 * @typedef {number | string | undefined} Size
 *   Bytes: a number; an expression over the `number` parameters, valid in both C and JavaScript
 *   (+, -, * and ?: only); or undefined for any length, which C receives as `<name>_length`.
 * @typedef {{ secret?: boolean, typed?: boolean, optional?: boolean, resident?: boolean }} Flags
 *   `secret` buffers are wiped from WASM memory and tainted by the timing checks. `typed` buffers
 *   may be any typed array, not only a Uint8Array. `optional` inputs come last, and a caller may
 *   leave them off: C then gets no bytes. A `resident` input is public and never
 *   changes. WASM keeps it between calls, and takes a handle for it: see ts/backend/residents.ts.
 * @typedef {Flags & { name: string, kind: 'number' | 'input' | 'output' | 'update' | 'random' | 'scratch', size?: Size, min?: number, max?: number }} Param
 * @typedef {'aes' | 'clmul' | 'vaes' | 'sha256' | 'sha3' | 'avx512'} CpuFeature
 * @typedef {{ params: Param[], overlap?: boolean, cpu?: CpuFeature[], stack?: number }} Operation
 *   With `overlap`, the operation is correct when an output shares memory with an input.
 *   `cpu` lists the optional instructions that it can use (see ../cpu_features.h). Its C function
 *   then ends with `rk_cpu cpu`, which the binding supplies: those of them that the CPU has.
 *   `stack` is for an operation that needs less than its module: the addon then wipes less.
 * @typedef {{ sources: string[], knownAnswers?: string[], stack: number, traps?: boolean, facts?: Record<string, import('./facts.mjs').Fact>, operations: Record<string, Operation> }} Module
 *   `sources` are relative to core-c. `stack` is the most stack that an operation uses, in bytes:
 *   the size of the WASM stack, and the amount wiped after every call. With `traps`, the WASM
 *   traps when it finds the engine faulty, and the binding throws `UNAVAILABLE` instead.
 *   `knownAnswers` names C functions `bool name(rk_cpu cpu)`, which every target defines. Each runs
 *   AVX-512 code on a fixed input, and takes microseconds. The addon calls them as it loads, and
 *   stays on AVX2 if one is false.
 */

/** A public integer. @type {(name: string, min: number, max: number) => Param} */
export const number = (name, min, max) => ({ name, kind: 'number', min, max });

/** @type {(name: string, size?: Size, flags?: Flags) => Param} */
export const input = (name, size, flags) => ({ name, kind: 'input', size, ...flags });

/** Written in full on success. @type {(name: string, size?: Size, flags?: Flags) => Param} */
export const output = (name, size, flags) => ({ name, kind: 'output', size, ...flags });

/** Read and written. @type {(name: string, size?: Size, flags?: Flags) => Param} */
export const update = (name, size, flags) => ({ name, kind: 'update', size, ...flags });

/**
 * A secret input that the binding draws from the platform when it is given `undefined`.
 * @type {(name: string, size: number | string) => Param}
 */
export const random = (name, size) => ({ name, kind: 'random', size, secret: true });

/**
 * Uninitialised working memory from the binding. At most one, and last; JavaScript does not pass it.
 * @type {(name: string, size: number | string) => Param}
 */
export const scratch = (name, size) => ({ name, kind: 'scratch', size, secret: true });

/** @type {Flags} */
export const secret = { secret: true };
