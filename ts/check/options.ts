/** Options, names from a list and surplus arguments. What would have no effect must fail. */
import { describe, tryBytes, typedArrayName } from './bytes.js';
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

/** What an object is, if it keeps its content somewhere other than in properties. */
function containerKind(value: object, names: readonly string[]): string | undefined {
  const { then, get } = value as Record<string, unknown>;
  if (typeof then === 'function') return 'a promise (await it first)';
  if (Array.isArray(value)) return 'an array';
  const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (tag === 'ArrayBuffer' || tag === 'DataView') return 'bytes';
  const kind = tag === 'Object' ? 'a collection' : `an instance of ${tag}`;
  if (Symbol.iterator in value) return `${kind} (Object.fromEntries converts pairs)`;
  const plain = tag === 'Object' && typeof get !== 'function';
  return plain || names.some((name) => name in value) ? undefined : kind;
}

/**
 * Every name that could be meant as an option, inherited and non-enumerable ones too. That leaves
 * out a class's methods, and the marks that tools add, such as `__esModule` and Vue's `__ob__`.
 */
function settingsOf(level: object | null): string[] {
  // The chain ends at Object.prototype, which may be another realm's.
  if (level === null || hasOwn(level, 'isPrototypeOf')) return [];
  const own = Object.getOwnPropertyNames(level).filter(
    (name) =>
      !name.startsWith('_') &&
      typeof Object.getOwnPropertyDescriptor(level, name)?.value !== 'function',
  );
  return [...own, ...settingsOf(Object.getPrototypeOf(level) as object | null)];
}

/**
 * The options of `what`, which may be left out. An unknown name is `INVALID_PARAMETER`, and
 * anything but an object of properties is `wrongType`.
 */
export function expectOptions<Name extends string>(
  what: string,
  options: unknown,
  names: readonly Name[],
  wrongType: ErrorCode = 'INVALID_TYPE',
): Partial<Record<Name, unknown>> {
  if (options === undefined) return {};
  function refuse(code: ErrorCode, got: string): never {
    throw new RingkexError(code, `${what} takes the options { ${names.join(', ')} }, got ${got}`);
  }
  function expectKnown(name: string): void {
    if (!names.includes(name as Name)) refuse('INVALID_PARAMETER', `the option ${quote(name)}`);
  }
  if (typeof options !== 'object' || options === null) refuse(wrongType, describe(options));
  if (typedArrayName(options) === 'Uint8Array') refuse(wrongType, 'bytes');
  Object.keys(options).forEach(expectKnown);
  const container = containerKind(options, names);
  if (container) refuse(wrongType, container);
  settingsOf(options).forEach(expectKnown);
  return options;
}

/** Whether `key` is one of an array's, an object's, a `Map`'s or a `Set`'s. */
function holds(collection: Partial<Set<unknown>>, key: unknown): boolean {
  if (typeof collection.has === 'function') return collection.has(key);
  return typeof key !== 'object' && hasOwn(collection, key as string);
}

/**
 * Makes an argument after the first `count` `INVALID_TYPE`, as it may be a passphrase, a seed or a
 * message. `args` is the caller's `arguments`. Nothing is lost with `undefined` or `null`, nor with
 * what `map`, `forEach` and `Array.from` add for a callback, so those pass.
 */
export function refuseExtra(what: string, args: ArrayLike<unknown>, count: number): void {
  if (args.length <= count) return;
  const extra = Array.from(args).slice(count);
  // A function that takes nothing gets a callback's item too, or else the index alone.
  const keyAt = count || extra.length === 1 ? 0 : 1;
  const [key, collection] = extra.slice(keyAt);
  if (collection ? holds(collection, key) : Number.isInteger(key)) {
    // Bytes are never a mere item: seeds.map(generateKeyPair) would drop the seeds.
    extra.fill(undefined, tryBytes(extra[0]) ? keyAt : 0, keyAt + 2);
  }
  const dropped = extra.find((value) => value !== undefined && value !== null);
  if (dropped === undefined) return;
  throw new RingkexError(
    'INVALID_TYPE',
    `${what} takes ${count} argument(s), and would ignore ${describe(dropped)} after them`,
  );
}
