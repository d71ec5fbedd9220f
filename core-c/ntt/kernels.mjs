/**
 * One descriptor for each file of core-c/ntt/kernels. The build compiles and numbers the kernels from
 * this list, and copies it into TypeScript for the planner. The order is the order of preference: a
 * method uses the first of its kernels that accepts the modulus.
 *
 * @typedef {object} Kernel
 * @property {string} name The name of its C file.
 * @property {16 | 32 | 64} bits The width of a lane.
 * @property {string} method The value of the option `method` that selects it.
 * @property {string} arithmetic What `ring.plan.arithmetic` calls it.
 * @property {true} [general] Whether `ntt`, and the methods that split a polynomial into parts, may
 *   use it. Set this for a kernel that is the fastest for some range of moduli.
 * @property {Partial<Record<128 | 256 | 512, Cost>>} [costs] By the width of a vector in bits. `auto`
 *   never chooses a kernel that has none. One with a cost at 512 also has a file in core-c/at512.
 *
 * @typedef {object} Cost
 *   Roughly nanoseconds for each point, fitted to the times of `npm run bench -- sweep --all`.
 * @property {number} layer One layer of all three transforms of a product.
 * @property {number} product The pointwise product.
 * @property {number} [above61Bits] A factor on `layer` for q above 2^61, which needs more reductions.
 */

/** @type {Kernel[]} */
export const KERNEL_DESCRIPTORS = [
  {
    name: 'barrett16',
    bits: 16,
    method: 'barrett',
    arithmetic: 'Barrett',
    general: true,
    costs: {
      128: { layer: 0.252, product: 0.168 },
      256: { layer: 0.124, product: 0.0922 },
      512: { layer: 0.0635, product: 0.0457 },
    },
  },
  { name: 'kred32', bits: 32, method: 'kred', arithmetic: 'K-RED' },
  {
    name: 'plantard32',
    bits: 32,
    method: 'plantard',
    arithmetic: 'improved Plantard',
    costs: { 128: { layer: 0.236, product: 0.2 }, 256: { layer: 0.149, product: 0.243 } },
  },
  { name: 'fermat32', bits: 32, method: 'lazy', arithmetic: 'lazy Fermat' },
  { name: 'lazy32', bits: 32, method: 'lazy', arithmetic: 'lazy Montgomery' },
  { name: 'montgomery32', bits: 32, method: 'montgomery', arithmetic: 'fully reduced Montgomery' },
  {
    name: 'shoup32',
    bits: 32,
    method: 'shoup',
    arithmetic: 'lazy Shoup',
    general: true,
    costs: {
      128: { layer: 0.409, product: 0.208 },
      256: { layer: 0.211, product: 0.236 },
      512: { layer: 0.112, product: 0.0938 },
    },
  },
  {
    name: 'shoup31',
    bits: 32,
    method: 'shoup',
    arithmetic: 'reduced Shoup',
    general: true,
    costs: {
      128: { layer: 0.522, product: 0.337 },
      256: { layer: 0.268, product: 0.229 },
      512: { layer: 0.141, product: 0.0951 },
    },
  },
  {
    name: 'shoup52',
    bits: 64,
    method: 'shoup',
    arithmetic: 'lazy 52-bit Shoup',
    general: true,
    costs: { 512: { layer: 0.166, product: 0.151 } },
  },
  {
    name: 'float64',
    bits: 64,
    method: 'fma',
    arithmetic: 'double-precision FMA',
    general: true,
    // At 128 bits this is fitted to WASM with relaxed SIMD. NEON uses it too.
    costs: {
      128: { layer: 0.8, product: 0.55 },
      256: { layer: 0.263, product: 0.789 },
      512: { layer: 0.251, product: 0.155 },
    },
  },
  {
    name: 'shoup64',
    bits: 64,
    method: 'shoup',
    arithmetic: 'lazy Shoup',
    general: true,
    costs: {
      128: { layer: 2.48, product: 4.97, above61Bits: 1.28 },
      256: { layer: 0.716, product: 1.59, above61Bits: 1.3 },
      512: { layer: 0.32, product: 0.399, above61Bits: 1.15 },
    },
  },
  {
    name: 'goldilocks64',
    bits: 64,
    method: 'montgomery',
    arithmetic: 'Goldilocks Montgomery',
    general: true,
    costs: {
      128: { layer: 4.09, product: 4.36 },
      256: { layer: 1.19, product: 2.54 },
      512: { layer: 0.717, product: 0.451 },
    },
  },
  {
    name: 'montgomery64',
    bits: 64,
    method: 'montgomery',
    arithmetic: 'fully reduced Montgomery',
    general: true,
    costs: {
      128: { layer: 7.68, product: 4.86 },
      256: { layer: 1.8, product: 2.1 },
      512: { layer: 0.909, product: 0.391 },
    },
  },
];
