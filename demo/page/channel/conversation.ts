/** One connection of the chat, from its handshake to its end. */
import { type PublicKey, RingkexError } from 'ringkex';
import type { Channel } from 'ringkex/channel';
import { hex } from '../../protocol/bytes.mjs';
import { openChat } from '../../protocol/chat.mjs';
import { nameOf, type Peer } from '../peer/peer.js';
import { CHANNEL_TIMEOUTS } from '../peer/requests.js';
import type { Verdict } from '../ui/dom.js';
import type { Party } from '../ui/entries.js';
import { closed, failed, opened, WAITING } from './chat-verdicts.js';
import { Records, type ShowFrame } from './records.js';
import { nextTurn, Wiretap } from './wiretap.js';

export type Stage = 'connecting' | 'open' | 'closing' | 'ended';

export interface ChatView {
  frame: ShowFrame;
  state(stage: Stage, verdict: Verdict): void;
}

export class Conversation {
  private readonly records: Records;
  private readonly tap: Wiretap;
  private channel: Channel | undefined;
  private stage: Stage = 'connecting';
  private wasCut = false;

  constructor(
    private readonly peer: Peer,
    private readonly pinned: PublicKey,
    private readonly view: ChatView,
  ) {
    this.records = new Records(view.frame);
    this.tap = new Wiretap(peer.openSocket('channel'), (...frame) => this.records.watch(...frame));
  }

  /** Resolves when the connection has ended, in whatever way. */
  async run(): Promise<void> {
    const { peer, pinned, records } = this;
    try {
      const start = performance.now();
      const channel = await openChat(this.tap, { serverKey: pinned, ...CHANNEL_TIMEOUTS });
      this.channel = channel;
      const open = opened(nameOf(peer), channel.id, performance.now() - start);
      this.enter('open', open);
      for (let reply; (reply = await channel.receive()) !== undefined;) {
        records.showReply(typeof reply === 'string' ? reply : hex(reply));
        if (records.repliesOwed === 0 && this.stage === 'open') this.enter('open', open);
      }
      records.showLatest('Close');
      const serverFirst = this.stage === 'open';
      if (serverFirst) {
        this.enter('closing', WAITING);
        // The channel first acknowledges that close, with a record of the same length as a close.
        await nextTurn();
        this.close();
      }
      await channel.closed;
      this.enter('ended', closed(nameOf(peer), serverFirst, records.repliesOwed));
    } catch (error) {
      if (error instanceof RingkexError && error.code === 'DECRYPTION_FAILED') {
        records.showLatest('Rejected');
      }
      const verdict = failed(error, {
        wrongKey: !pinned.equals(peer.publicKey),
        wasOpen: this.stage !== 'connecting',
        wasCut: this.wasCut,
        alteredMessage: records.alteredMessage,
        repliesOwed: records.repliesOwed,
      });
      this.enter('ended', verdict);
    }
  }

  send(text: string, alter?: Party): void {
    this.records.expectMessage(text, alter);
    // A failure reaches `run` too, which reports it.
    void this.channel?.send(text);
    this.enter('open', WAITING);
  }

  close(): void {
    this.records.expectClose();
    void this.channel?.close();
    this.enter('closing', WAITING);
  }

  cut(): void {
    this.wasCut = true;
    this.tap.cut();
  }

  private enter(stage: Stage, verdict: Verdict): void {
    this.stage = stage;
    this.view.state(stage, verdict);
  }
}
