/** The handshake patterns of "Post Quantum Noise" (Angel, Dowling, Hülsing, Schwabe and Weber). */
import { NOISE_TAG_BYTES } from '../generated/noise.facts.js';
import type { Kem } from '../kem/types.js';
import type { PatternName, Role } from './types.js';

/**
 * `e` and `s` send one's own ephemeral or static public key. `ekem` and `skem` encapsulate to the
 * peer's.
 */
export type Token = 'e' | 's' | 'ekem' | 'skem';

export interface Pattern {
  readonly name: PatternName;
  /** Whose static keys both sides know beforehand. */
  readonly known: readonly Role[];
  /** The initiator writes the first, and then they take turns. */
  readonly messages: readonly (readonly Token[])[];
}

export const pqNN: Pattern = { name: 'pqNN', known: [], messages: [['e'], ['ekem']] };

export const pqNK: Pattern = {
  name: 'pqNK',
  known: ['responder'],
  messages: [['skem', 'e'], ['ekem']],
};

export const pqKK: Pattern = {
  name: 'pqKK',
  known: ['initiator', 'responder'],
  messages: [
    ['skem', 'e'],
    ['ekem', 'skem'],
  ],
};

export const pqIK: Pattern = {
  name: 'pqIK',
  known: ['responder'],
  messages: [
    ['skem', 'e', 's'],
    ['ekem', 'skem'],
  ],
};

export const pqXK: Pattern = {
  name: 'pqXK',
  known: ['responder'],
  messages: [['skem', 'e'], ['ekem'], ['s'], ['skem']],
};

export const pqXX: Pattern = {
  name: 'pqXX',
  known: [],
  messages: [['e'], ['ekem', 's'], ['skem', 's'], ['skem']],
};

export const writerOf = (step: number): Role => (step % 2 ? 'responder' : 'initiator');

/** The length of each token's field in one message, and last that of the payload's tag. */
export function layoutOf({ messages }: Pattern, { sizes }: Kem, step: number): number[] {
  // From the first encapsulation on there is a key, and so a tag on whatever is encrypted.
  let tag = 0;
  let lengths: number[] = [];
  for (let i = 0; i <= step; i++) {
    lengths = messages[i]!.map((token) => {
      const ownTag = token === 's' || token === 'skem' ? tag : 0;
      if (token === 'e' || token === 's') return sizes.publicKey + ownTag;
      tag = NOISE_TAG_BYTES;
      return sizes.ciphertext + ownTag;
    });
  }
  return [...lengths, tag];
}

/** The length of a message whose payload is empty. */
export const overheadOf = (pattern: Pattern, kem: Kem, step: number): number =>
  layoutOf(pattern, kem, step).reduce((sum, length) => sum + length);
