/** What each side tells the other in the handshake: entries of a one-byte id and a four-byte value. */
import { type OwnBytes, concat } from '../concat.js';

export interface Settings {
  /** The credit with which the peer starts, in bytes. */
  readonly window: number;
  readonly maxMessageBytes: number;
  /** Zero for none. */
  readonly idleTimeoutMs: number;
}

export const LEAST_IDLE_TIMEOUT_MS = 100;
/** A timer with a longer delay fires at once. */
export const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const LEAST_WINDOW = 2 ** 18;
const ENTRY_BYTES = 5;

export const wordBytes = (value: number): OwnBytes =>
  Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

export const wordAt = (bytes: Uint8Array, at: number): number =>
  ((bytes[at]! << 24) | (bytes[at + 1]! << 16) | (bytes[at + 2]! << 8) | bytes[at + 3]!) >>> 0;

export const encodeSettings = ({ window, maxMessageBytes, idleTimeoutMs }: Settings): OwnBytes =>
  concat([1], wordBytes(window), [2], wordBytes(maxMessageBytes), [3], wordBytes(idleTimeoutMs));

/** Undefined unless each setting is there once, and in range. Unknown ids are ignored. */
export function decodeSettings(bytes: Uint8Array): Settings | undefined {
  if (bytes.length % ENTRY_BYTES) return undefined;
  const values: number[] = [];
  for (let at = 0; at < bytes.length; at += ENTRY_BYTES) {
    const id = bytes[at]!;
    if (id < 1 || id > 3) continue;
    if (values[id] !== undefined) return undefined;
    values[id] = wordAt(bytes, at + 1);
  }
  const [, window = -1, maxMessageBytes = -1, idleTimeoutMs = -1] = values;
  const inRange =
    window >= LEAST_WINDOW &&
    maxMessageBytes >= 1 &&
    (idleTimeoutMs === 0 ||
      (idleTimeoutMs >= LEAST_IDLE_TIMEOUT_MS && idleTimeoutMs <= LONGEST_TIMEOUT_MS));
  return inRange ? { window, maxMessageBytes, idleTimeoutMs } : undefined;
}
