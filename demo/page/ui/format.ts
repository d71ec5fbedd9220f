import { hex } from '../../protocol/bytes.mjs';

export const count = (value: number | bigint): string =>
  value.toLocaleString('en', { maximumFractionDigits: 0 }).replace('-', '−');

export const size = (bytes: Uint8Array): string => `${count(bytes.length)} bytes`;

export const firstBytes = (bytes: Uint8Array): string =>
  hex(bytes.subarray(0, 32)) + (bytes.length > 32 ? '…' : '');

export const inFours = (digits: string): string => digits.replace(/.{4}(?!$)/g, '$& ');

const threeDigits = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function duration(milliseconds: number): string {
  // A proxy may drop the header that has the server's time.
  if (Number.isNaN(milliseconds)) return 'unknown';
  // Browsers coarsen their clocks, to as much as a millisecond.
  if (milliseconds === 0) return '< 1 tick';
  if (milliseconds < 1) return `${threeDigits(milliseconds * 1000)} µs`;
  return `${threeDigits(milliseconds)} ms`;
}

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message || error.name : String(error);

export const BACKEND_NAMES = { native: 'AVX2 addon', wasm: 'WASM SIMD', js: 'JavaScript' };
