/** One connection of the channel panel, from its handshake to its end. */
import type { PublicKey } from 'ringkex';
import type { Channel, Message } from 'ringkex/channel';
import { hex, utf8 } from '../../protocol/bytes.mjs';
import { IDLE_SECONDS, openChat } from '../../protocol/chat.mjs';
import { type Circumstances, HANDSHAKE, judgeFailure } from './chat-verdicts.js';
import type { Verdict } from '../ui/dom.js';
import { duration, inFours } from '../ui/format.js';
import type { Peer } from '../peer/peer.js';
import { PATIENCE_SECONDS } from '../peer/requests.js';
import { type Frame, type Party, Wiretap } from './wiretap.js';

export type Stage = 'connecting' | 'open' | 'closing' | 'ended';

export interface ChatView {
  frame(frame: Frame, heading: string, text?: string): void;
  state(stage: Stage, verdict: Verdict): void;
}

/** The length of the record for a short message: a type byte, the data and a tag. A close has no data. */
const recordLength = (message: Message = ''): number =>
  17 + (typeof message === 'string' ? utf8(message) : message).length;

/** The wire does not say what a record is, so those of messages and closes are told by their lengths. */
export class Chat {
  private readonly tap: Wiretap;
  private readonly circumstances: Circumstances;
  private channel: Channel | undefined;
  private stage: Stage = 'connecting';
  /** Records whose meaning is not known yet: the channel has still to open them. */
  private readonly arrived: Frame[] = [];
  /** The texts that the page has given to the channel, and not yet seen on the wire. Undefined is its close. */
  private readonly sending: (string | undefined)[] = [];
  /** One for each answer that the server owes, oldest first. */
  private readonly owed: AbortSignal[] = [];

  constructor(
    peer: Peer,
    private readonly pinned: PublicKey,
    private readonly view: ChatView,
  ) {
    this.circumstances = { wrongKey: !pinned.equals(peer.publicKey), frames: 0 };
    this.tap = new Wiretap(peer.openSocket(), (frame) => this.watch(frame));
  }

  /** Resolves when the connection has ended, in whatever way. */
  async run(): Promise<void> {
    try {
      const start = performance.now();
      const channel = await openChat(this.tap, this.pinned);
      this.channel = channel;
      const time = duration(performance.now() - start);
      const id = inFours(hex(channel.id.subarray(0, 8)));
      const why = `The server proved that it holds the pinned key, in ${time}. Channel ${id}.`;
      const open: Verdict = ['good', 'Channel open', why];
      this.enter('open', open);
      for await (const message of channel) {
        this.owed.shift();
        const text = typeof message === 'string' ? message : hex(message);
        this.view.frame(this.recordOf(message), 'Reply, decrypted', text);
        if (this.owed.length === 0 && this.stage === 'open') this.enter('open', open);
      }
      this.view.frame(this.recordOf(), 'Close');
      // The end of the loop has closed this side too.
      if (this.stage !== 'closing') this.sending.push(undefined);
      const who =
        this.stage === 'closing'
          ? 'The server answered with its own authenticated close'
          : `The server sent an authenticated close, as it does after ${IDLE_SECONDS} idle seconds`;
      this.enter('ended', ['idle', 'Closed cleanly', `${who}, so the page has all that it sent.`]);
    } catch (error) {
      const altered = this.arrived.find((frame) => frame.altered);
      if (altered) this.view.frame(altered, 'Rejected');
      this.enter('ended', judgeFailure(error, this.circumstances));
    }
  }

  /** `alter` is the party whose record gets a bit flipped: the page's message, or the reply. */
  send(text: string, alter?: Party): void {
    this.tap.alterNext = alter ?? this.tap.alterNext;
    this.sending.push(text);
    // A failure reaches the loop in `run` too, which reports it.
    void this.channel?.send(text);
    this.expectAnswer('open');
  }

  close(): void {
    this.sending.push(undefined);
    void this.channel?.close();
    this.expectAnswer('closing');
  }

  cut(by: Circumstances['cutBy'] = 'visitor'): void {
    this.circumstances.cutBy ??= by;
    this.tap.cut();
  }

  private expectAnswer(stage: Stage): void {
    const deadline = AbortSignal.timeout(1000 * PATIENCE_SECONDS);
    deadline.onabort = () => this.owed.includes(deadline) && this.cut('deadline');
    this.owed.push(deadline);
    this.enter(stage, ['idle', 'Waiting for the server…', '']);
  }

  private enter(stage: Stage, verdict: Verdict): void {
    this.stage = stage;
    this.view.state(stage, verdict);
  }

  private watch(frame: Frame): void {
    if (frame.altered) this.circumstances.altered = frame.from;
    const number = ++this.circumstances.frames;
    const step = HANDSHAKE[number - 1];
    if (step) this.view.frame(frame, `${number} · ${step}`);
    else if (frame.from === 'server') this.arrived.push(frame);
    else if (this.sending.length && frame.bytes.length === recordLength(this.sending[0])) {
      const text = this.sending.shift();
      this.view.frame(frame, text === undefined ? 'Close' : 'Message', text);
    }
  }

  /** The server's record for a message, or for its close. Pings and their answers are passed over. */
  private recordOf(message?: Message): Frame {
    const at = this.arrived.findIndex(({ bytes }) => bytes.length === recordLength(message));
    return this.arrived.splice(0, Math.max(at, 0) + 1).pop()!;
  }
}
