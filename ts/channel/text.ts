/** UTF-8 that loses nothing: no character is replaced, and a byte order mark is kept. */
import { RingkexError } from '../check/errors.js';
import type { OwnBytes } from '../concat.js';

/** With the u flag a pair is one character, outside this range. */
const LONE_SURROGATE = /[\ud800-\udfff]/u;

let encoder: InstanceType<typeof TextEncoder> | undefined;
let decoder: InstanceType<typeof TextDecoder> | undefined;

function unavailable(cause: unknown): never {
  throw new RingkexError('UNAVAILABLE', 'text needs TextEncoder and TextDecoder', { cause });
}

export function encodeText(what: string, text: string): OwnBytes {
  if (LONE_SURROGATE.test(text)) {
    throw new RingkexError(
      'INVALID_PARAMETER',
      `${what} has a lone surrogate (cut inside a character?)`,
    );
  }
  try {
    encoder ??= new globalThis.TextEncoder();
  } catch (cause) {
    unavailable(cause);
  }
  return encoder.encode(text) as OwnBytes;
}

/** Undefined if the bytes are not UTF-8. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return (decoder ??= new globalThis.TextDecoder('utf-8', {
      fatal: true,
      ignoreBOM: true,
    })).decode(bytes);
  } catch (cause) {
    return decoder ? undefined : unavailable(cause);
  }
}
