/** A message to seal or open, and the running of the core's ciphers on it. */
import { unfilledBytes } from '#platform';
import { sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes } from '../concat.js';
import { HPKE_SUM_BYTES, HPKE_TAG_BYTES } from '../generated/hpke.facts.js';
import { PIECE_BYTES, core, expectDone, fits, partOf } from './core.js';

/** `source` and `aad` may be the caller's arrays. */
export interface Message {
  readonly opening: boolean;
  /** The plaintext, or the ciphertext with its tag. */
  readonly source: Uint8Array;
  readonly aad: Uint8Array;
  /** What the result starts with: the KEM's ciphertext, a response's nonce, or nothing. */
  readonly enc: Uint8Array;
  /** A request's header, which goes before `enc`. Joining the two first would cost an allocation. */
  readonly header?: Uint8Array | undefined;
  /** Its sequence number in a context; undefined for `seal` and `open`. */
  readonly sequence?: number | undefined;
  /** The error's text if it is not authentic, where the usual causes do not apply. */
  readonly refusal?: string | undefined;
}

export interface Keys {
  readonly key: OwnBytes;
  /** The base nonce. */
  readonly nonce: OwnBytes;
}

/** A message with its key and its own nonce, all copied, for a cipher that may be asynchronous. */
interface Copy extends Message, Keys {
  readonly source: OwnBytes;
  readonly aad: OwnBytes;
}

export function notAuthentic(
  { sequence, refusal }: Pick<Message, 'sequence' | 'refusal'>,
  options?: ErrorOptions,
): never {
  const order = sequence === undefined ? '' : ', is out of order';
  throw new RingkexError(
    'DECRYPTION_FAILED',
    refusal ??
      `the message was altered or cut short${order}, or was sealed with another key, info, aad, psk, kdf or aead`,
    options,
  );
}

const halvesOf = ({ sequence = 0 }: Message) =>
  [Math.floor(sequence / 2 ** 32), sequence >>> 0] as const;

/** Turns a copy of the base nonce into the message's. */
export function applySequence(message: Message, nonce: OwnBytes): void {
  if (message.sequence) core().hpkeNonce(...halvesOf(message), nonce);
}

/** `instanceof Promise` will not do: zone.js replaces the global, but not what `async` returns. */
export const isPending = <T>(result: T | Promise<T> | undefined): result is Promise<T> =>
  result !== undefined && !ArrayBuffer.isView(result);

/** Calls `use` with copies of a message and its keys, and wipes them when its result is ready. */
export function withCopies<T extends OwnBytes>(
  message: Message,
  keys: Keys,
  use: (copy: Copy) => T | Promise<T>,
): T | Promise<T> {
  const [aad, source] = [new Uint8Array(message.aad), new Uint8Array(message.source)];
  const [key, nonce] = [keys.key.slice(), keys.nonce.slice()];
  const wipe = () => [source, key, nonce].forEach((secret) => secret.fill(0));
  let result: T | Promise<T> | undefined;
  try {
    applySequence(message, nonce);
    // The nonce now includes the sequence number, which must not be applied twice. Zero, unlike
    // undefined, still tells `notAuthentic` that the message belongs to a context.
    const sequence = message.sequence && 0;
    result = use({ ...message, sequence, source, aad, key, nonce });
    return isPending(result) ? result.finally(wipe) : result;
  } finally {
    if (!isPending(result)) wipe();
  }
}

/** The length of the plaintext. */
function textSizeOf(message: Message): number {
  const size = sizeOf(message.source) - (message.opening ? HPKE_TAG_BYTES : 0);
  return size < 0 ? notAuthentic(message) : size;
}

/**
 * Makes a message's result, and has `write` fill the part after `enc`. It is wiped if that fails or
 * returns a status other than 0, so no plaintext is left of a message that is not authentic.
 */
export function resultOf(
  message: Message,
  write: (target: Uint8Array, size: number) => number,
): OwnBytes {
  const { opening, header = EMPTY, enc } = message;
  const start = header.length + enc.length;
  const size = textSizeOf(message);
  const result = unfilledBytes(opening ? size : start + size + HPKE_TAG_BYTES);
  result.set(header);
  result.set(enc, header.length);
  try {
    const status = write(partOf(result, start, Infinity), size);
    if (status && opening) notAuthentic(message);
    expectDone(status);
    return result;
  } catch (error) {
    result.fill(0);
    throw error;
  }
}

/** The state of a cipher's tag between two pieces of a message. Zero between calls. */
const sum = /* @__PURE__ */ new Uint8Array(HPKE_SUM_BYTES);

/** Runs one of the core's ciphers, in pieces if it must: first the associated data, then the text. */
export function inCore(aead: number, message: Message, { key, nonce }: Keys): OwnBytes {
  const { opening, source, aad } = message;
  const [high, low] = halvesOf(message);
  const step = fits(source) && fits(aad) ? Infinity : PIECE_BYTES;
  const aadSize = sizeOf(aad);
  return resultOf(message, (target, size) => {
    try {
      for (let aadAt = 0, textAt = 0; ;) {
        const aadEnd = Math.min(aadAt + step, aadSize);
        const textEnd = aadEnd < aadSize ? 0 : Math.min(textAt + step, size);
        const last = aadEnd === aadSize && textEnd === size;
        // The last piece of the ciphertext takes the tag with it.
        const end = last ? Infinity : textEnd;
        const status = core().hpkeCipher(
          aead,
          +opening,
          high,
          low,
          aadAt,
          textAt,
          +last,
          textEnd - textAt,
          partOf(target, textAt, end),
          partOf(source, textAt, end),
          partOf(aad, aadAt, aadEnd),
          sum,
          key,
          nonce,
        );
        if (last || status) return status;
        [aadAt, textAt] = [aadEnd, textEnd];
      }
    } finally {
      sum.fill(0);
    }
  });
}
