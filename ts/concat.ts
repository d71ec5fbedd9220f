/** Building byte strings, for key files and HPKE. */

/** An array that owns exactly its own buffer. */
export type OwnBytes = Uint8Array<ArrayBuffer>;

export const EMPTY: OwnBytes = /* @__PURE__ */ new Uint8Array();

/** Joins arrays that are our own, not a caller's: their `length` is trusted. */
export function concat(...parts: ArrayLike<number>[]): OwnBytes {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** One byte for each UTF-16 unit. Units above 255 become 255, so none can pass for ASCII. */
export function fromText(text: string): OwnBytes {
  const units = new Uint8ClampedArray(text.length);
  for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  return new Uint8Array(units.buffer);
}

/** Lends a secret to a synchronous function, then wipes it. */
export function wipeAfter<T>(secret: OwnBytes, use: (secret: OwnBytes) => T): T {
  try {
    return use(secret);
  } finally {
    secret.fill(0);
  }
}
