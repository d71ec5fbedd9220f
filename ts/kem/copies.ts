/**
 * Keys and `Kem` objects cross between copies of the package, which frameworks and CDNs make. Each
 * has a method, under a symbol that all copies share, through which it lends its scheme and state.
 * The borrower works with those, so a key is never duplicated and stays on its own copy's backend.
 * Logging and cloning call no method, and so see none of it.
 */
import { RingkexError } from '../check/errors.js';

export const LEND: unique symbol = /* @__PURE__ */ Symbol.for('ringkex.lend');

/** Copies serve each other if this is equal. Change it when `Scheme` or a key's parts change. */
const TERMS = 'ringkex terms 1';

export type Kind = 'public' | 'private' | 'kem';

const TOO_DIFFERENT =
  'from another copy of ringkex, too different from this one to share it (install one version, or pass keys as bytes)';

export const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;

/** The answer of a `LEND` method that has `content` of the kind that was asked for, or none. */
export function offer<T>(content: T | undefined, terms: unknown): T | undefined {
  if (!content || terms === TERMS) return content;
  throw new RingkexError('INVALID_TYPE', `this key or Kem is ${TOO_DIFFERENT}`);
}

/** What another copy's key or `Kem` lends, or undefined if the value is not of that kind. */
export function borrow<T>(kind: Kind, value: unknown): T | undefined {
  if (!isObject(value) || ArrayBuffer.isView(value)) return undefined;
  return (value as { [LEND]?: (kind: Kind, terms: string) => T })[LEND]?.(kind, TERMS);
}

/** Says what has happened to an object that looks like a key or a `Kem`, and lends nothing. */
export function describeLookalike(value: unknown): string | undefined {
  const { type, kem = value, toBytes, encapsulate } = Object(value) as Record<string, unknown>;
  if (!(Object(kem) as { sizes?: unknown }).sizes) return undefined;
  const what = type ? 'a key' : 'a Kem';
  if (LEND in (value as object)) return `an imitation of ${what} (a proxy, as Vue's ref makes?)`;
  if (toBytes ?? encapsulate) return `${what} that is a mere imitation, or ${TOO_DIFFERENT}`;
  return `what JSON or copying leaves of ${what}, which holds no key: send key.toBytes(), or export it with ringkex/keys`;
}
