/** Checks the arguments of `connect` and `accept`, before the transport is touched. */
import { describe, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOptions } from '../check/options.js';
import { EMPTY, concat, fromText } from '../concat.js';
import { MAX_PROLOGUE_BYTES, expectAtMost } from '../noise/limits.js';
import { LEAST_IDLE_TIMEOUT_MS, LONGEST_TIMEOUT_MS, type Settings } from './settings.js';
import { encodeText } from './text.js';
import type { SignalLike } from './types.js';

/** A server's are the smaller, because any stranger can fill them. */
const DEFAULTS = {
  accept: { window: 2 ** 21, maxMessageBytes: 2 ** 22 },
  connect: { window: 2 ** 24, maxMessageBytes: 2 ** 24 },
};
const DEFAULT_TIMEOUT_MS = 10_000;
const DEFAULT_IDLE_TIMEOUT_MS = 60_000;
/** The package's limit on any one input. */
export const LONGEST_MESSAGE_BYTES = 2 ** 30;

/** What every prologue begins with. */
export const FORMAT = /* @__PURE__ */ fromText('ringkex channel 2\0');

/** The options that both sides have, checked. */
export interface CommonOptions {
  readonly prologue: Uint8Array;
  readonly settings: Settings;
  readonly timeoutMs: number;
  readonly signal: SignalLike | undefined;
}

export function wrongType(what: string, wanted: string, value: unknown): never {
  throw new RingkexError('INVALID_TYPE', `${what} must be ${wanted}, got ${describe(value)}`);
}

function expectNumber(what: string, value: unknown, min: number, max: number, orElse = ''): number {
  if (typeof value !== 'number') wrongType(what, 'a number', value);
  if (value >= min && value <= max) return Math.floor(value);
  throw new RingkexError(
    'INVALID_PARAMETER',
    `${what} must be from ${min} to ${max}${orElse}, got ${value}`,
  );
}

const expectIdleTimeout = (value: unknown): number =>
  value === Infinity
    ? 0
    : expectNumber(
        'idleTimeoutMs',
        value,
        LEAST_IDLE_TIMEOUT_MS,
        LONGEST_TIMEOUT_MS,
        ', or Infinity',
      );

export function expectSignal(value: unknown): SignalLike | undefined {
  const signal = value as SignalLike | undefined;
  if (
    signal === undefined ||
    (typeof signal?.aborted === 'boolean' && 'addEventListener' in signal)
  ) {
    return signal;
  }
  return wrongType('signal', 'an AbortSignal', signal);
}

/** The common options, and those named in `own`, which are not yet checked. */
export function readOptions<Name extends string>(
  what: keyof typeof DEFAULTS,
  options: unknown,
  own: Name[],
): [CommonOptions, Partial<Record<Name, unknown>>] {
  const common = ['context', 'maxMessageBytes', 'timeoutMs', 'idleTimeoutMs', 'signal'] as const;
  const given = expectOptions(what, options, [...own, ...common]);
  const {
    context = EMPTY,
    maxMessageBytes = DEFAULTS[what].maxMessageBytes,
    timeoutMs = DEFAULT_TIMEOUT_MS,
    idleTimeoutMs = DEFAULT_IDLE_TIMEOUT_MS,
  } = given;
  const bytes = typeof context === 'string' ? encodeText('context', context) : context;
  const checked = {
    prologue:
      bytes === EMPTY
        ? FORMAT
        : concat(FORMAT, viewOf(expectAtMost('context', bytes, MAX_PROLOGUE_BYTES))),
    settings: {
      window: DEFAULTS[what].window,
      maxMessageBytes: expectNumber('maxMessageBytes', maxMessageBytes, 1, LONGEST_MESSAGE_BYTES),
      idleTimeoutMs: expectIdleTimeout(idleTimeoutMs),
    },
    timeoutMs: expectNumber('timeoutMs', timeoutMs, 1, LONGEST_TIMEOUT_MS),
    signal: expectSignal(given.signal),
  };
  return [checked, given];
}
