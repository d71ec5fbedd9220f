/** The two lists that `dot` takes, as one list: a[0], b[0], a[1] and so on. */
import { describe } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import type { Elements } from './methods.js';
import { NOT_TYPED, lengthOf } from './operands.js';

const nameOf = (index: number): string => `${index % 2 ? 'b' : 'a'}[${index >> 1}]`;

/** Growing a list would be much of a short `dot`'s time, so it starts with up to this many items. */
const SHORT_DOT = 16;

/** Building a name takes as long as a short product of prepared factors, so this many are kept. */
const MAX_NAMES = 1024;
const names: string[] = [];

export const factorName = (index: number): string =>
  index < MAX_NAMES ? (names[index] ??= nameOf(index)) : nameOf(index);

/**
 * Takes each factor from its list once, and copies those that are plain arrays. A long list may
 * repeat one polynomial many times, so each is copied only once.
 */
export function copyFactors(a: unknown, b: unknown, elements: Elements): unknown[] {
  if (!Array.isArray(a) || !Array.isArray(b)) {
    const got = describe(Array.isArray(a) ? b : a);
    throw new RingkexError('INVALID_TYPE', `dot takes two arrays of polynomials, got ${got}`);
  }
  const aLength = lengthOf('a', a, NOT_TYPED);
  const bLength = lengthOf('b', b, NOT_TYPED);
  if (aLength !== bLength) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `dot takes two arrays of one length, got ${aLength} and ${bLength} polynomials`,
    );
  }
  const factors = new Array<unknown>(Math.min(2 * aLength, SHORT_DOT));
  let copies: Map<unknown, unknown> | undefined;
  for (let i = 0; i < 2 * aLength; i++) {
    let value: unknown = (i % 2 ? b : a)[i >> 1];
    if (Array.isArray(value)) {
      copies ??= new Map();
      if (!copies.has(value)) copies.set(value, elements.copy(factorName(i), value));
      value = copies.get(value);
    } else if (value === undefined) {
      // This throws, so that a huge sparse list is refused at its first hole.
      elements.read(factorName(i), value);
    }
    factors[i] = value;
  }
  return factors;
}
