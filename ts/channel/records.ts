/**
 * The record layer of format 1: messages to frames and back. It knows no transport. A record is a
 * type byte and data, in one Noise transport message.
 */
import { RingkexError } from '../check/errors.js';
import { EMPTY, type OwnBytes, wipeAfter } from '../concat.js';
import { NOISE_TAG_BYTES } from '../generated/noise.facts.js';
import { type CipherState, MAX_PAYLOAD_BYTES } from '../noise/cipher-state.js';
import type { Session } from '../noise/handshake-state.js';
import { decodeText } from './text.js';
import type { Message } from './types.js';

export const READY = 0;
/** A part of a message that goes on. BYTES or TEXT is its last part. */
const MORE = 1;
export const BYTES = 2;
export const TEXT = 3;
export const CLOSE = 4;
export const REFUSED = 5;

const MAX_DATA_BYTES = MAX_PAYLOAD_BYTES - 1;
const RECORDS_PER_KEY = 65536;

/** Holds one record's plaintext during a call, for every channel. Zero between calls. */
let scratch: OwnBytes | undefined;

/** At most one wiped array for a full first part, which would be slow to allocate each time. */
const spare: OwnBytes[] = [];

function withRecord<T>(length: number, use: (record: OwnBytes) => T): T {
  return wipeAfter((scratch ??= new Uint8Array(MAX_PAYLOAD_BYTES)).subarray(0, length), use);
}

function rekeyedIfDue(direction: CipherState): CipherState {
  if (direction.counter > 0 && direction.counter % RECORDS_PER_KEY === 0) direction.rekey();
  return direction;
}

export function violation(what = 'an unknown or misplaced record'): RingkexError {
  return new RingkexError('DECRYPTION_FAILED', `the channel received ${what}`);
}

/** Its caller destroys it after any error. */
export class Records {
  /** The parts of a message that goes on. One array, as a peer may send a byte at a time. */
  #parts: OwnBytes = EMPTY;
  #length = 0;

  constructor(
    readonly session: Session,
    readonly maxMessageBytes: number,
  ) {}

  /** The frames of a message, or of a record that has no data. */
  seal(type: number, data: Uint8Array = EMPTY): OwnBytes[] {
    const frames: OwnBytes[] = [];
    let at = 0;
    do {
      const part = data.subarray(at, (at += MAX_DATA_BYTES));
      withRecord(1 + part.length, (record) => {
        record[0] = at < data.length ? MORE : type;
        record.set(part, 1);
        frames.push(rekeyedIfDue(this.session.sender).seal(record));
      });
    } while (at < data.length);
    return frames;
  }

  /** A whole message; the type of a record that is no part of one; or undefined if more must come. */
  open(frame: Uint8Array): Message | number | undefined {
    const length = frame.length - NOISE_TAG_BYTES;
    return withRecord(Math.max(length, 0), (record) => {
      if (length < 1 || !rekeyedIfDue(this.session.receiver).open(record, frame)) {
        throw violation('a record that does not open (altered, repeated or out of order?)');
      }
      const type = record[0]!;
      const data = record.subarray(1);
      if (type === BYTES || type === TEXT || (type === MORE && data.length > 0)) {
        return this.#add(type, data);
      }
      if (type === MORE || data.length > 0 || this.#length > 0) throw violation();
      return type;
    });
  }

  destroy(): void {
    this.session.destroy();
    this.#parts.fill(0);
    this.#parts = EMPTY;
  }

  #add(type: number, data: Uint8Array): Message | undefined {
    const { maxMessageBytes } = this;
    const before = this.#length;
    const length = before + data.length;
    if (length > maxMessageBytes) {
      throw new RingkexError(
        'LIMIT_EXCEEDED',
        `the peer sent more than maxMessageBytes, ${maxMessageBytes}`,
      );
    }
    if (type !== MORE) this.#resize(length);
    else if (length > this.#parts.length) {
      // Doubling keeps the copying in proportion to the message.
      this.#resize(Math.min(Math.max(length, 2 * before), maxMessageBytes));
    }
    const bytes = this.#parts;
    bytes.set(data, before);
    this.#length = length;
    if (type === MORE) return undefined;

    this.#parts = EMPTY;
    this.#length = 0;
    if (type === BYTES) return bytes;
    const text = wipeAfter(bytes, decodeText);
    if (text === undefined) throw violation('text that is not UTF-8');
    return text;
  }

  #resize(capacity: number): void {
    const old = this.#parts;
    this.#parts = (capacity === MAX_DATA_BYTES && spare.pop()) || new Uint8Array(capacity);
    if (this.#length === 0) return;
    wipeAfter(old, () => this.#parts.set(old.subarray(0, this.#length)));
    if (old.length === MAX_DATA_BYTES) spare[0] = old;
  }
}
