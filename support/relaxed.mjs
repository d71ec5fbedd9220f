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

/** The recorded calls of this operation that succeeded on the float kernel. */
export function floatCalls(calls, operation = 'polyMultiply') {
  // The shape is the first argument, and the kernel is its lowest field.
  const kernelOf = ([shape]) => KERNELS[shape % 2 ** facts.polyShape.widths.kernel];
  return calls.filter(
    ({ name, args, status }) => name === operation && status === 0 && kernelOf(args) === 'float64',
  );
}
