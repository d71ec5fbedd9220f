/** What a program at one end does, at random, and a log of what it saw. */
import { PART, costOf } from '../../../support/channel-format.mjs';
import { seeded } from '../../../support/data.mjs';
import { errorOf } from '../support.mjs';

const POOL = Buffer.alloc(2 ** 24 + 2 ** 16, seeded('pool').bytes(65_521));
const TEXT = POOL.toString('base64', 0, 2 ** 22);

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The longest message that this much credit pays for. */
const fitting = (credit) => credit - Math.ceil(credit / costOf(PART)) * costOf(0);

export class Program {
  /** The messages that were given to `send` before this side closed. */
  sent = [];
  received = [];
  /** How the reading ended: 'end', 'left' or an error. */
  ending;
  /** Whether this side did anything that aborts a channel. */
  gaveUp = false;
  #closedByLoop = false;
  #calls = [];

  /** `unitMs` is about the shorter timeout. Only a `rash` program gives up. */
  constructor(channel, { random, unitMs, peerWindow, rash }) {
    Object.assign(this, { channel, random, unitMs, peerWindow, rash });
  }

  /** Resolves, once every call has settled, to the errors among them. */
  async run() {
    await Promise.all([this.#write(), this.#read()]);
    return (await Promise.all([...this.#calls, errorOf(this.channel.closed)])).filter(Boolean);
  }

  #chance(oneIn) {
    return this.random.below(oneIn) === 0;
  }

  #pause() {
    return sleep(this.random.below(this.#chance(3) ? 4 * this.unitMs : 10));
  }

  #note(call) {
    this.#calls.push(errorOf(call));
    return this.#calls.at(-1);
  }

  #nextLength() {
    const { below, pick } = this.random;
    const near = (length) => length + pick([-1, 0, 1, below(600) - 300]);
    // A client's window is eight times a server's, and so takes that much longer to fill.
    if (this.#chance(this.peerWindow > 2 ** 21 ? 100 : 4)) {
      const length = near(fitting(this.peerWindow * pick([0.25, 0.5, 1, 1, 1.5])));
      return Math.min(length, this.channel.peerMaxMessageBytes);
    }
    return pick([0, 1, below(300), below(20_000), near(PART), below(5 * PART)]);
  }

  #send(length) {
    const at = this.random.below(2 ** 16);
    const isText = length < 2 ** 22 && this.#chance(4);
    const message = isText ? TEXT.slice(at, at + length) : POOL.subarray(at, at + length);
    this.sent.push(message);
    const sending = this.#note(this.channel.send(message));
    void sending.then((error) => {
      // The loop has closed this side, so every later message is refused too.
      if (!/a loop over the channel closed it/.test(error?.message)) return;
      this.sent.pop();
      this.gaveUp = true;
    });
    return sending;
  }

  #abort() {
    this.gaveUp = true;
    this.channel.abort('enough');
  }

  async #write() {
    const { below } = this.random;
    for (let steps = below(8); steps > 0 && (this.rash || !this.#closedByLoop); steps--) {
      const sending = this.#send(this.#nextLength());
      if (this.#chance(10)) for (let i = below(100); i > 0; i--) void this.#send(below(200));
      if (this.#chance(2)) await sending;
      if (this.#chance(3)) await this.#pause();
    }
    if (this.rash && this.#chance(4)) return this.#abort();
    void this.#note(this.channel.close());
    if (this.rash && this.#chance(4)) await this.#pause().then(() => this.#abort());
  }

  /** Gives up on each wait after a while, and tries again. */
  async *#impatiently() {
    for (;;) {
      const controller = new AbortController();
      const timer = setTimeout(() => controller.abort('again'), this.random.below(this.unitMs));
      try {
        const message = await this.channel.receive({ signal: controller.signal });
        if (message === undefined) return;
        yield message;
      } catch (error) {
        if (error !== 'again') throw error;
      } finally {
        clearTimeout(timer);
      }
    }
  }

  async #read() {
    const { channel } = this;
    const source = this.random.pick([channel, channel.readable, this.#impatiently()]);
    const canLeave = this.rash && (source === channel || source === channel.readable);
    try {
      if (this.#chance(2)) await this.#pause();
      for await (const message of source) {
        this.received.push(message);
        if (canLeave && this.#chance(8)) {
          Object.assign(this, { ending: 'left', gaveUp: true });
          return;
        }
        if (this.#chance(message.length < 200 ? 30 : 2)) await this.#pause();
      }
      this.ending = 'end';
      this.#closedByLoop = source === channel;
    } catch (error) {
      this.ending = error;
    }
  }
}
