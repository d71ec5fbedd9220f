/** Checks the arguments of `connect` and `accept`, before the transport is touched. */
import { describe, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOptions } from '../check/options.js';
import { EMPTY, concat, fromText } from '../concat.js';
import { MAX_PROLOGUE_BYTES, expectAtMost } from '../noise/limits.js';
import { encodeText } from './text.js';

export const DEFAULT_MAX_MESSAGE_BYTES = 2 ** 24;
const DEFAULT_TIMEOUT_MS = 10_000;
/** The package's limit on any one input. */
export const LONGEST_MESSAGE_BYTES = 2 ** 30;
/** A timer with a longer delay fires at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** What every prologue begins with. */
export const FORMAT = /* @__PURE__ */ fromText('ringkex channel 1\0');

export interface Settings {
  readonly prologue: Uint8Array;
  readonly maxMessageBytes: number;
  readonly timeoutMs: number;
  readonly signal: AbortSignal | undefined;
}

export function wrongType(what: string, wanted: string, value: unknown): never {
  throw new RingkexError('INVALID_TYPE', `${what} must be ${wanted}, got ${describe(value)}`);
}

function expectNumber(what: string, value: unknown, max: number): number {
  if (typeof value !== 'number') wrongType(what, 'a number', value);
  if (value >= 1 && value <= max) return Math.floor(value);
  throw new RingkexError('INVALID_PARAMETER', `${what} must be from 1 to ${max}, got ${value}`);
}

/** The settings that both sides have, and the options named in `own`, not yet checked. */
export function readOptions<Name extends string>(
  what: string,
  options: unknown,
  own: Name[],
): [Settings, Partial<Record<Name, unknown>>] {
  const common = ['context', 'maxMessageBytes', 'timeoutMs', 'signal'] as const;
  const given = expectOptions(what, options, [...own, ...common]);
  const {
    context = EMPTY,
    maxMessageBytes = DEFAULT_MAX_MESSAGE_BYTES,
    timeoutMs = DEFAULT_TIMEOUT_MS,
  } = given;
  const signal = given.signal as AbortSignal | undefined;
  if (signal !== undefined && !(typeof signal?.aborted === 'boolean' && signal.addEventListener)) {
    wrongType('signal', 'an AbortSignal', signal);
  }
  const bytes = typeof context === 'string' ? encodeText('context', context) : context;
  const settings = {
    prologue:
      bytes === EMPTY
        ? FORMAT
        : concat(FORMAT, viewOf(expectAtMost('context', bytes, MAX_PROLOGUE_BYTES))),
    maxMessageBytes: expectNumber('maxMessageBytes', maxMessageBytes, LONGEST_MESSAGE_BYTES),
    timeoutMs: expectNumber('timeoutMs', timeoutMs, LONGEST_TIMEOUT_MS),
    signal,
  };
  return [settings, given];
}
