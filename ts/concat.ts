/** Building and wiping byte strings. */

/** An array that owns exactly its own buffer. */
export type OwnBytes = Uint8Array<ArrayBuffer>;

export const EMPTY: OwnBytes = /* @__PURE__ */ new Uint8Array();

/** Joins arrays. It trusts their `length`, so pass a caller's array through `viewOf` first. */
export function concat(...parts: ArrayLike<number>[]): OwnBytes {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/**
 * The bytes of ASCII text, without TextEncoder, which some supported hosts lack. UTF-16 units above
 * 255 become 255, so that none can pass for ASCII.
 */
export function fromText(text: string): OwnBytes {
  const units = new Uint8ClampedArray(text.length);
  for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  return new Uint8Array(units.buffer);
}

/** Calls a synchronous function with a secret, and wipes the secret when it returns or throws. */
export function wipeAfter<T>(secret: OwnBytes, use: (secret: OwnBytes) => T): T {
  try {
    return use(secret);
  } finally {
    secret.fill(0);
  }
}
