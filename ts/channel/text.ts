/** UTF-8 that loses nothing: no character is replaced, and a byte order mark is kept. */
import { RingkexError } from '../check/errors.js';
import type { OwnBytes } from '../concat.js';

/** With the u flag a pair is one character, outside this range. */
const LONE_SURROGATE = /[\ud800-\udfff]/u;

/** Far below any engine's longest string. Past that, a decoder blames the bytes or returns nothing. */
const PIECE_BYTES = 2 ** 20;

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
  return encodeLossily(text);
}

/** A lone surrogate becomes U+FFFD. */
export function encodeLossily(text: string): OwnBytes {
  try {
    encoder ??= new globalThis.TextEncoder();
  } catch (cause) {
    unavailable(cause);
  }
  return encoder.encode(text) as OwnBytes;
}

function decodePiece(bytes: Uint8Array): string | undefined {
  try {
    return (decoder ??= new globalThis.TextDecoder('utf-8', {
      fatal: true,
      ignoreBOM: true,
    })).decode(bytes);
  } catch (cause) {
    return decoder ? undefined : unavailable(cause);
  }
}

/** Undefined if the bytes are not UTF-8. */
export function decodeText(bytes: Uint8Array): string | undefined {
  let text = '';
  for (let at = 0; at < bytes.length;) {
    let end = at + PIECE_BYTES;
    // A character has up to three bytes of the form 10xxxxxx after its first.
    for (let i = 0; i < 3 && bytes[end]! >> 6 === 2; i++) end--;
    const piece = decodePiece(bytes.subarray(at, (at = end)));
    if (piece === undefined) return undefined;
    try {
      text += piece;
    } catch {
      throw new RingkexError('LIMIT_EXCEEDED', 'the text is too long for a string');
    }
  }
  return text;
}

/** JSON escapes the other controls. The last two ranges break lines, or turn the writing's direction. */
const UNESCAPED_CONTROLS = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** A peer's text, made safe for a message or a log. */
export const quoteText = (text: string): string =>
  JSON.stringify(text).replace(
    UNESCAPED_CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
