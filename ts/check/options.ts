/** Options, names from a list and surplus arguments. What would have no effect must fail. */
import { describe, isObject, tryBytes } from './bytes.js';
import { type ErrorCode, RingkexError } from './errors.js';

const hasOwn = (object: object, key: string): boolean =>
  Object.prototype.hasOwnProperty.call(object, key);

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

/**
 * Whether a value keeps its content in properties. A `Map`, a promise or a store with a `get`
 * method does not, so its options would all be read as missing.
 */
function isRecord(value: unknown, names: readonly string[]): value is object {
  if (!isObject(value) || Symbol.iterator in value || 'then' in value) return false;
  const tag = Object.prototype.toString.call(value);
  const plain = (tag === '[object Object]' || tag === '[object Module]') && !('get' in value);
  return plain || names.some((name) => name in value);
}

/**
 * An inherited or non-enumerable name that is not among `names`, since any of them could be meant
 * as an option. That leaves out a class's methods, and the marks that tools add, such as `__esModule`.
 */
function hiddenName(object: object | null, names: readonly string[]): string | undefined {
  // The chain ends at Object.prototype, which may be another realm's.
  if (object === null || hasOwn(object, 'isPrototypeOf')) return undefined;
  const own = Object.getOwnPropertyNames(object).find(
    (name) =>
      !names.includes(name) &&
      !name.startsWith('_') &&
      typeof Object.getOwnPropertyDescriptor(object, name)?.value !== 'function',
  );
  return own ?? hiddenName(Object.getPrototypeOf(object) as object | null, names);
}

/**
 * The options of `what`, which may be left out. An unknown name is `INVALID_PARAMETER`, and
 * anything but an object of properties is `INVALID_TYPE`.
 */
export function expectOptions<Name extends string>(
  what: string,
  options: unknown,
  names: readonly Name[],
): Partial<Record<Name, unknown>> {
  if (options === undefined) return {};
  function refuse(code: ErrorCode, got: string): never {
    throw new RingkexError(code, `${what} takes the options { ${names.join(', ')} }, got ${got}`);
  }
  if (!isRecord(options, names)) refuse('INVALID_TYPE', `${describe(options)}, not a plain object`);
  const unknown =
    Object.keys(options).find((name) => !names.includes(name as Name)) ??
    hiddenName(options, names);
  if (unknown !== undefined) refuse('INVALID_PARAMETER', `the option ${quote(unknown)}`);
  return options;
}

/**
 * For a function that a caller might give a seed, a message or a passphrase that it does not take.
 * `args` is its `arguments`, of which it takes `count`.
 *
 * Surplus bytes are `INVALID_TYPE`, unless they repeat the argument before them, so that nothing
 * is lost. So are a surplus string at the end, and a lone surplus function or object, such as
 * `{ passphrase }`.
 */
export function refuseSurplus(what: string, args: ArrayLike<unknown>, count: number): void {
  if (args.length <= count) return;
  const surplus = Array.from(args).slice(count);
  const last = surplus[surplus.length - 1];
  const ignored =
    typeof last === 'string' || (surplus.length === 1 && Object(last) === last)
      ? last
      : surplus.find((value, i) => (i > 0 || value !== args[count - 1]) && tryBytes(value));
  if (ignored === undefined) return;
  throw new RingkexError(
    'INVALID_TYPE',
    `${what} takes ${count} argument(s), and would ignore ${describe(ignored)} after them`,
  );
}
