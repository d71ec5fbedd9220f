/**
 * The tests that a host's cipher must pass before its results are used. Some hosts fail them: the
 * node:crypto of Deno 2.1 skips the tag of an AES-GCM message that is a whole number of blocks.
 */
import { counting } from '../backend/sentinel.js';
import { sizeOf } from '../check/bytes.js';
import { EMPTY, type OwnBytes } from '../concat.js';
import { HPKE_KEY_BYTES, HPKE_NONCE_BYTES, HPKE_TAG_BYTES } from '../generated/hpke.facts.js';
import { PIECE_BYTES } from './core.js';
import { type Keys, type Message, inCore, isPending } from './message.js';

/** What the host's cipher returned, or undefined if it refused the message or failed. */
export type Outcome = OwnBytes | undefined;

/** Runs the host's cipher and never throws. The nonce is the message's own, not the base nonce. */
type Attempt = (aead: number, message: Message, keys: Keys) => Outcome | Promise<Outcome>;

type Case = [message: Message, expected?: OwnBytes];

const BLOCK_BYTES = 16;

/**
 * Known answers come from the core, which is slow, so they are at most a little over one piece
 * long.
 */
const shortened = (size: number): number =>
  Math.min(size, PIECE_BYTES + BLOCK_BYTES + (size % BLOCK_BYTES));

/**
 * Lengths are in one class if they have the same highest bit, and both or neither end inside a
 * block.
 */
const classOf = (size: number): number => 2 * Math.clz32(size) + (size % BLOCK_BYTES ? 1 : 0);

const opening = (source: Uint8Array, aad: Uint8Array): Message => ({
  opening: true,
  source,
  aad,
  enc: EMPTY,
});

/** A message that must be sealed and opened as the core does it, and three alterations to refuse. */
function knownAnswers(aead: number, keys: Keys, textSize: number, aadSize: number): Case[] {
  const [text, aad] = [counting(textSize) as OwnBytes, counting(aadSize)];
  const sealing = { opening: false, source: text, aad, enc: EMPTY };
  const sealed = inCore(aead, sealing, keys);
  // The first byte of the message, and the first and last of its tag.
  const altered = [0, textSize, sealed.length - 1].map((at): Case => {
    const copy = sealed.slice();
    copy[at]! ^= 1;
    return [opening(copy, aad)];
  });
  return [[sealing, sealed], [opening(sealed, aad), text], ...altered];
}

/** All that is compared here is public. */
const equal = (a: Outcome, b: Outcome): boolean =>
  a && b ? a.length === b.length && a.every((byte, i) => byte === b[i]) : a === b;

/** Tests each of a host's ciphers once for each class of lengths that it is given. */
export class SelfTest {
  readonly #attempt: Attempt;
  readonly #started = new Map<string, Promise<unknown>>();
  readonly #failed = new Set<number>();

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  /** A cipher that has failed at any length is never used again. */
  hasFailed(aead: number): boolean {
    return this.#failed.has(aead);
  }

  /**
   * Tests the cipher for messages as long as this one. `hasFailed` has the result when the promise
   * resolves, or at once if the host's cipher is synchronous.
   */
  run(aead: number, message: Message): Promise<unknown> {
    const textSize = Math.max(sizeOf(message.source) - (message.opening ? HPKE_TAG_BYTES : 0), 0);
    const aadSize = sizeOf(message.aad);
    const opensLong = message.opening && Math.max(textSize, aadSize) > PIECE_BYTES;
    const name = `${aead} ${classOf(textSize)} ${classOf(aadSize)} ${opensLong}`;
    const started = this.#started.get(name);
    if (started) return started;

    const keys = { key: counting(HPKE_KEY_BYTES(aead)), nonce: counting(HPKE_NONCE_BYTES) } as Keys;
    const cases = knownAnswers(aead, keys, shortened(textSize), shortened(aadSize));
    // A forgery needs no known answer, so it can have the message's full length.
    if (opensLong) {
      cases.push([opening(new Uint8Array(textSize + HPKE_TAG_BYTES), new Uint8Array(aadSize))]);
    }
    const finished = Promise.all(
      cases.map(([input, expected]) => {
        const check = (outcome: Outcome) => equal(outcome, expected) || this.#failed.add(aead);
        const outcome = this.#attempt(aead, input, keys);
        return isPending(outcome) ? outcome.then(check) : check(outcome);
      }),
    );
    this.#started.set(name, finished);
    return finished;
  }
}
