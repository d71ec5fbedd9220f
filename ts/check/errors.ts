export type ErrorCode =
  | 'INVALID_TYPE'
  | 'INVALID_LENGTH'
  | 'INVALID_KEY'
  | 'INVALID_CIPHERTEXT'
  | 'WRONG_ALGORITHM'
  | 'DESTROYED'
  | 'INVALID_PARAMETER'
  | 'LIMIT_EXCEEDED'
  | 'DECRYPTION_FAILED'
  | 'HANDSHAKE_FAILED'
  | 'REFUSED'
  | 'CLOSED'
  | 'ABORTED'
  | 'NOT_INVERTIBLE'
  | 'UNAVAILABLE';

/** Every error that this package throws. Its message never holds secret bytes. */
export class RingkexError extends Error {
  override readonly name = 'RingkexError';
  readonly code: ErrorCode;
  /** With `ABORTED`, the text that was given to a channel's `abort`. */
  declare readonly reason?: string;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }

  /** `instanceof` also holds for the errors of another copy of the package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (Object.prototype.isPrototypeOf.call(this.prototype, value as object)) return true;
    const isError = Object.prototype.toString.call(value) === '[object Error]';
    return this === RingkexError && isError && (value as Error).name === 'RingkexError';
  }
}

/** The last defence of a call to the core. The checks before it give better messages. */
export function refuseArguments(): never {
  throw new RingkexError('INVALID_LENGTH', 'an argument has the wrong length or is out of range');
}
