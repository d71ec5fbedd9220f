/**
 * A program may hold several copies of the package, which frameworks and CDNs make, and keys and
 * `Kem` objects pass between them. Each has a method, under a symbol that all copies know, that
 * returns its scheme and state. So a private key is never duplicated, and stays on its own copy's
 * backend. Logging and cloning call no method, and so see none of it.
 *
 * Any code can call the method. What a public key or a `Kem` returns is therefore frozen or copied.
 */
import { isObject } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';

/** Released copies look for this text, so it must not change. */
export const INTERNALS: unique symbol = /* @__PURE__ */ Symbol.for('ringkex.lend');

/**
 * The version of the internal interface. Two installed copies share keys only when it matches.
 * Change it when `Scheme`, `PublicParts` or `PrivateParts` changes.
 */
const INTERFACE_VERSION = 'ringkex terms 1';

export type Kind = 'public' | 'private' | 'kem';

const TOO_DIFFERENT =
  'from another copy of ringkex, too different from this one to share it (install one version, or pass keys as bytes)';

/** Refuses a request for internals from a copy that would misread them. */
export function expectSameInterface(version: unknown): void {
  if (version === INTERFACE_VERSION) return;
  throw new RingkexError('INVALID_TYPE', `this key or Kem is ${TOO_DIFFERENT}`);
}

/** The internals of a key or `Kem` of any copy, or undefined if the value is not of that kind. */
export function internalsOf<T>(kind: Kind, value: unknown): T | undefined {
  if (!isObject(value) || ArrayBuffer.isView(value)) return undefined;
  const holder = value as { [INTERNALS]?: (kind: Kind, version: string) => T };
  return holder[INTERNALS]?.(kind, INTERFACE_VERSION);
}

/** Says what has happened to an object that looks like a key or a `Kem`, and has no internals. */
export function describeLookalike(value: unknown): string | undefined {
  const { type, kem = value, toBytes, encapsulate } = Object(value) as Record<string, unknown>;
  if (!(Object(kem) as { sizes?: unknown }).sizes) return undefined;
  const what = type ? 'a key' : 'a Kem';
  if (INTERNALS in (value as object)) return `an imitation of ${what} (a proxy?)`;
  if (toBytes ?? encapsulate) return `${what} that is a mere imitation, or ${TOO_DIFFERENT}`;
  return `what JSON or copying leaves of ${what}, which holds no key: send key.toBytes(), or export it with ringkex/keys`;
}
