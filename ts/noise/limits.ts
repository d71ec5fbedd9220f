import { expectBytes, sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';

/** Noise sets no limit. This one keeps a module's memory, which never shrinks, small. */
export const MAX_PROLOGUE_BYTES = 2 ** 20;

/** As `expectBytes`, but more than `limit` bytes are `LIMIT_EXCEEDED`. */
export function expectAtMost(what: string, value: unknown, limit: number): Uint8Array {
  const bytes = expectBytes(what, value);
  if (sizeOf(bytes) <= limit) return bytes;
  throw new RingkexError(
    'LIMIT_EXCEEDED',
    `${what} must be at most ${limit} bytes, got ${sizeOf(bytes)}`,
  );
}
