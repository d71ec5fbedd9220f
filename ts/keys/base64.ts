/** Base64 through the core. A string cannot be wiped, so text is held in byte arrays. */
import { type OwnBytes, concat, wipeAfter } from '../concat.js';
import { BASE64_STANDARD, BASE64_URL_SAFE } from '../generated/codec.facts.js';
import { codecCore } from '../generated/codec.js';

export { BASE64_STANDARD as STANDARD, BASE64_URL_SAFE as URL_SAFE };
type Alphabet = typeof BASE64_STANDARD | typeof BASE64_URL_SAFE;

const CHUNK = 8192;

/** One character for each byte. `TextDecoder` has no such encoding, and some hosts lack it. */
export function toText(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHUNK));
  }
  return text;
}

/**
 * The text with every character of the alphabet turned into 'A'. Parsers search this instead of the
 * text, so they see where the key is but not what it is.
 */
export function layoutOf(text: Uint8Array, alphabet: Alphabet): string {
  return wipeAfter(new Uint8Array(text.length), (layout) => {
    codecCore().base64Mask(alphabet, text.length, layout, text);
    return toText(layout);
  });
}

/** Runs an operation that turns groups of `from` bytes into groups of `to`, on a padded copy. */
function regroup(
  operation: 'base64Encode' | 'base64Decode',
  alphabet: Alphabet,
  [from, to]: [number, number],
  source: Uint8Array,
  round: (size: number) => number,
): OwnBytes {
  const size = source.length;
  const groups = Math.ceil(size / from);
  return wipeAfter(concat(source, new Uint8Array(from * groups - size)), (input) =>
    wipeAfter(new Uint8Array(to * groups), (output) => {
      codecCore()[operation](alphabet, groups, output, input);
      return output.slice(0, round((size * to) / from));
    }),
  );
}

/** Without padding. */
export const encodeBase64 = (bytes: Uint8Array, alphabet: Alphabet): OwnBytes =>
  regroup('base64Encode', alphabet, [3, 4], bytes, Math.ceil);

/** `digits` has no padding, and its layout has shown that all of it is in the alphabet. */
export const decodeBase64 = (digits: Uint8Array, alphabet: Alphabet): OwnBytes =>
  regroup('base64Decode', alphabet, [4, 3], digits, Math.floor);
