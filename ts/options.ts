/** Options and names chosen from a list. A misspelt one must fail, not fall back to a default. */
import { describe, tryBytes } from './bytes.js';
import { RingkexError } from './errors.js';

/** Quotes a string that is too short to be an encoded key, and describes anything else. */
export function quote(value: unknown): string {
  return typeof value === 'string' && /^[\w +.-]{0,24}$/.test(value)
    ? `'${value}'`
    : describe(value);
}

export function expectOneOf<Name extends string>(
  what: string,
  value: unknown,
  names: readonly Name[],
  orElse = '',
): Name {
  if (names.includes(value as Name)) return value as Name;
  throw new RingkexError(
    'INVALID_PARAMETER',
    `${what} must be one of ${names.map(quote).join(', ')}${orElse}, got ${quote(value)}`,
  );
}

export function expectOptions<Name extends string>(
  options: unknown,
  names: readonly Name[],
): Partial<Record<Name, unknown>> {
  if (options === undefined) return {};
  // These have no own names to object to, and would pass for an empty set of options.
  const mistake = tryBytes(options) ? 'bytes' : options instanceof Promise && 'a promise';
  if (typeof options !== 'object' || options === null || mistake) {
    throw new RingkexError(
      'INVALID_TYPE',
      `options must be an object such as { ${names[0]} }, got ${mistake || describe(options)}`,
    );
  }
  for (const name of Object.keys(options)) expectOneOf('an option', name, names);
  return options;
}
