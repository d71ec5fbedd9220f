/** The reason of an abort, and the error that each side gets. */
import { RingkexError } from '../check/errors.js';
import { violation } from './records.js';
import { decodeText, encodeLossily, quoteText } from './text.js';

export const MAX_REASON_BYTES = 256;

/** The start of the reason, cut between characters. */
export function encodeReason(reason: string): Uint8Array {
  // Each UTF-16 unit takes at least a byte. One more keeps a pair at the limit whole.
  const bytes = encodeLossily(reason.slice(0, MAX_REASON_BYTES + 1));
  let end = MAX_REASON_BYTES;
  while (bytes[end]! >> 6 === 2) end--;
  return bytes.subarray(0, end);
}

const aborted = (message: string, reason: string, cause?: unknown): RingkexError =>
  Object.assign(new RingkexError('ABORTED', message, { cause }), { reason });

export const abortedHere = (reason: string, why: string, cause: unknown): RingkexError =>
  aborted(`this side aborted the channel: ${why}`, reason, cause);

export function abortedByPeer(data: Uint8Array): RingkexError {
  const reason = decodeText(data);
  if (reason === undefined) throw violation('an abort whose reason is not UTF-8');
  return aborted(`the peer aborted the channel${reason && `: ${quoteText(reason)}`}`, reason);
}
