/** Relaxed SIMD, on which the float kernel runs in WASM, for tests and checks. */
import { setFlagsFromString } from 'node:v8';
import { KERNELS, facts } from '../core-c/ops/poly.mjs';

/** Node 20 has it only behind a flag. Call this before the package loads a module. */
export function enableRelaxedSimd() {
  if (parseInt(process.versions.node) < 21) setFlagsFromString('--experimental-wasm-relaxed-simd');
}

/** Makes the package see an engine without it. */
export function hideRelaxedSimd(webAssembly = WebAssembly) {
  webAssembly.validate = () => false;
}

/** Whether a ring's call names the float kernel, in the lowest field of its first argument. */
export const namesFloatKernel = ({ args: [shape] }) =>
  KERNELS[shape % 2 ** facts.polyShape.widths.kernel] === 'float64';

/** The recorded calls of this operation that succeeded on the float kernel. */
export const floatCalls = (calls, operation = 'polyMultiply') =>
  calls.filter((call) => call.name === operation && call.status === 0 && namesFloatKernel(call));
