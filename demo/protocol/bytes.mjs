/** @typedef {Uint8Array<ArrayBuffer>} OwnBytes */

/** @type {(text: string) => OwnBytes} */
export const utf8 = (text) => new TextEncoder().encode(text);

/** For public bytes only. @type {(bytes: Uint8Array) => string} */
export const hex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** @type {(first: Uint8Array, second: Uint8Array) => OwnBytes} */
export function concat(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
