/** What an upload can read from. Neither kind holds more than a piece in memory. */
import type { Source } from '../../protocol/upload-client.mjs';

/** The most that `getRandomValues` fills in one call. */
const RANDOM_BYTES = 65_536;

export const randomSource = (size: number): Source => ({
  size,
  async read(start, end) {
    const piece = new Uint8Array(end - start);
    for (let at = 0; at < piece.length; at += RANDOM_BYTES) {
      crypto.getRandomValues(piece.subarray(at, at + RANDOM_BYTES));
    }
    return piece;
  },
});

export const fileSource = (file: File): Source => ({
  size: file.size,
  async read(start, end) {
    try {
      return new Uint8Array(await file.slice(start, end).arrayBuffer());
    } catch (cause) {
      throw new Error('The browser could not read the file.', { cause });
    }
  },
});
