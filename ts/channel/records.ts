/** A record is a type byte and data, in one Noise transport message. */
import { sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes } from '../concat.js';
import { NOISE_TAG_BYTES } from '../generated/noise.facts.js';
import { type CipherState, MAX_PAYLOAD_BYTES } from '../noise/cipher-state.js';
import type { Session } from '../noise/handshake-state.js';
import type { Wire } from './wire.js';

export const READY = 0;
/** A part of a message that goes on. BYTES or TEXT is its last part. */
export const MORE = 1;
export const BYTES = 2;
export const TEXT = 3;
export const CLOSE = 4;
export const REFUSED = 5;
export const CREDIT = 6;
export const PING = 7;
export const DONE = 8;
export const ABORT = 9;
/** This type and those above it are ignored, so that a later version can add to this one. */
export const FIRST_IGNORED = 128;

export const MAX_DATA_BYTES = MAX_PAYLOAD_BYTES - 1;

/** A data record costs this much credit beside its data's length. */
export const RECORD_COST = 128;

const RECORDS_PER_KEY = 65536;

/** Holds one record's plaintext during a call, for every channel. Zero between calls. */
let scratch: OwnBytes | undefined;

/** Views of the scratch space: a whole record, and the same without its type byte. */
interface Plaintext {
  readonly record: OwnBytes;
  readonly data: OwnBytes;
}

/** Records of one length often come in a row, and making views is a large part of a short one's cost. */
let latest: Plaintext | undefined;

function scratchOf(length: number): Plaintext {
  if (latest?.record.length === length) return latest;
  const record = (scratch ??= new Uint8Array(MAX_PAYLOAD_BYTES)).subarray(0, length);
  return (latest = { record, data: record.subarray(1) });
}

function rekeyedIfDue(direction: CipherState): CipherState {
  if (direction.counter > 0 && direction.counter % RECORDS_PER_KEY === 0) direction.rekey();
  return direction;
}

export function violation(what: string): RingkexError {
  return new RingkexError('DECRYPTION_FAILED', `the channel received ${what}`);
}

/** Its caller destroys the session after any error. */
export class Records {
  constructor(
    readonly session: Session,
    readonly wire: Wire,
  ) {}

  /** Seals a record straight into the wire's output. */
  send(type: number, data: Uint8Array = EMPTY): void {
    const length = 1 + sizeOf(data);
    const sender = rekeyedIfDue(this.session.sender);
    const { record } = scratchOf(length);
    try {
      record[0] = type;
      record.set(data, 1);
      sender.sealInto(this.wire.reserve(length + NOISE_TAG_BYTES), record);
    } finally {
      record.fill(0);
    }
  }

  /** The caller must wipe the record, and read it before any other call. */
  open(message: Uint8Array): Plaintext {
    const length = message.length - NOISE_TAG_BYTES;
    if (length < 1) throw violation('a frame that is too short for a record');
    const plaintext = scratchOf(length);
    if (rekeyedIfDue(this.session.receiver).open(plaintext.record, message)) return plaintext;
    throw violation('a record that does not open (altered, repeated or out of order?)');
  }
}
