/**
 * Matches the frames on the wire with the chat's messages, and flips the bits that the visitor asked
 * for. A record's type is encrypted, so the channel's own records, such as pings, are told by length.
 */
import { utf8 } from '../../protocol/bytes.mjs';
import type { Party } from '../ui/entries.js';

export interface Frame {
  from: Party;
  bytes: Uint8Array;
  altered: boolean;
}

export type ShowFrame = (frame: Frame, heading: string, text?: string) => void;

/** What each of the first frames holds. */
const HANDSHAKE = [
  'A secret for the pinned key, and a one-time key',
  'A secret for the one-time key, and the server’s proof',
  'Ready: the first encrypted record',
];

/** A type byte and a tag. */
const OVERHEAD_BYTES = 17;

/** A credit record. Every reply is longer. */
const LONGEST_CONTROL_BYTES = OVERHEAD_BYTES + 4;

export class Records {
  /** Whether a message of the page's has left with a bit flipped. */
  alteredMessage = false;
  private frames = 0;
  private latest: Frame | undefined;
  /** What the page has given to the channel, and is not yet on the wire. A close has no text. */
  private readonly unsent: { text?: string; alter: boolean }[] = [];
  /** For each reply that the server owes, oldest first: whether to alter it. */
  private readonly owed: boolean[] = [];

  constructor(private readonly show: ShowFrame) {}

  get repliesOwed(): number {
    return this.owed.length;
  }

  /** `alter` is the party whose record gets a bit flipped: this message, or the reply to it. */
  expectMessage(text: string, alter?: Party): void {
    this.unsent.push({ text, alter: alter === 'page' });
    this.owed.push(alter === 'server');
  }

  expectClose(): void {
    this.unsent.push({ alter: false });
  }

  /** Shows the server's latest record, now that the channel has opened or rejected it. */
  showLatest(heading: string, text?: string): void {
    this.show(this.latest!, heading, text);
  }

  showReply(text: string): void {
    this.owed.shift();
    this.showLatest('Reply, decrypted', text);
  }

  watch(from: Party, bytes: Uint8Array): void {
    const frameOf = (altered = false): Frame => {
      if (altered) bytes[0]! ^= 1;
      return { from, bytes, altered };
    };
    const step = HANDSHAKE[this.frames++];
    const [next] = this.unsent;
    if (step) {
      this.show(frameOf(), `${this.frames} · ${step}`);
    } else if (from === 'server') {
      this.latest = frameOf(bytes.length > LONGEST_CONTROL_BYTES && this.owed[0]);
    } else if (next && bytes.length === OVERHEAD_BYTES + utf8(next.text ?? '').length) {
      this.unsent.shift();
      this.alteredMessage ||= next.alter;
      this.show(frameOf(next.alter), next.text === undefined ? 'Close' : 'Message', next.text);
    }
  }
}
