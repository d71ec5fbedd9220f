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
  | 'UNAVAILABLE';

/** Every error that this package throws. Its message never holds secret bytes. */
export class RingkexError extends Error {
  override readonly name = 'RingkexError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
