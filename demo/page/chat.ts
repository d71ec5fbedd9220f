/** One connection of the channel panel, from its handshake to its end. */
import type { PublicKey } from 'ringkex';
import type { Channel } from 'ringkex/channel';
import { hex } from '../protocol/bytes.mjs';
import { IDLE_SECONDS, openChat } from '../protocol/chat.mjs';
import { type Circumstances, HANDSHAKE, judgeFailure } from './chat-verdicts.js';
import type { Verdict } from './dom.js';
import { duration, inFours } from './format.js';
import type { Peer } from './peer.js';
import { PATIENCE_SECONDS } from './requests.js';
import { type Frame, type Party, Wiretap } from './wiretap.js';

export type Stage = 'connecting' | 'open' | 'closing' | 'ended';

export interface ChatView {
  frame(frame: Frame, heading: string, text?: string): void;
  state(stage: Stage, verdict: Verdict): void;
}

export class Chat {
  private readonly tap: Wiretap;
  private readonly circumstances: Circumstances;
  private channel: Channel | undefined;
  private stage: Stage = 'connecting';
  /** Records whose meaning is not known yet: the channel has still to open them. */
  private readonly arrived: Frame[] = [];
  /** The text of the record that the page is sending; undefined for its close. */
  private sending: string | undefined;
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
        this.view.frame(this.arrived.shift()!, 'Reply, decrypted', text);
        if (this.owed.length === 0 && this.stage === 'open') this.enter('open', open);
      }
      this.view.frame(this.arrived.shift()!, 'Close');
      const who =
        this.stage === 'closing'
          ? 'The server answered with its own authenticated close'
          : `The server sent an authenticated close, as it does after ${IDLE_SECONDS} idle seconds`;
      this.enter('ended', ['idle', 'Closed cleanly', `${who}, so the page has all that it sent.`]);
    } catch (error) {
      if (this.arrived[0]) this.view.frame(this.arrived[0], 'Rejected');
      this.enter('ended', judgeFailure(error, this.circumstances));
    }
  }

  /** `alter` is the party whose record gets a bit flipped: the page's message, or the reply. */
  send(text: string, alter?: Party): void {
    this.tap.alterNext = alter ?? this.tap.alterNext;
    this.sending = text;
    // A failure reaches the loop in `run` too, which reports it.
    void this.channel?.send(text);
    this.sending = undefined;
    this.expectAnswer('open');
  }

  close(): void {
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
    else this.view.frame(frame, this.sending === undefined ? 'Close' : 'Message', this.sending);
  }
}
