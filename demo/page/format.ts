export const count = (value: number | bigint): string =>
  value.toLocaleString('en', { maximumFractionDigits: 0 }).replace('-', '−');

export const size = (bytes: Uint8Array): string => `${count(bytes.length)} bytes`;

const threeDigits = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function duration(milliseconds: number): string {
  // Browsers coarsen their clocks, to as much as a millisecond.
  if (milliseconds === 0) return '< 1 tick';
  if (milliseconds < 1) return `${threeDigits(milliseconds * 1000)} µs`;
  return `${threeDigits(milliseconds)} ms`;
}

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message || error.name : String(error);

export const BACKEND_NAMES = { native: 'AVX2 addon', wasm: 'WASM SIMD', js: 'JavaScript' };
