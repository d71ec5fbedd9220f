/**
 * Keeps a loop of sends or receives, each of which resolves at once, from starving the event loop.
 * Without a turn, nothing would be written and no ping answered, and the peer would give up.
 */
import { RESOLVED } from './promises.js';
import { backgroundTimer, nextTurn } from './timers.js';

/** A few milliseconds of sealing and sending, beside which a turn costs little. */
const TURN_BYTES = 2 ** 20;

/** Each message weighs this much beside its length, so a turn has at most 4,096. */
const OVERHEAD_BYTES = 256;

/** For a program that works between its calls. It is well within the least `idleTimeoutMs`. */
const TURN_MS = 20;

export class Pacer {
  /** What has been sent since the last turn that was waited for. Some hosts' clocks stand still. */
  #weight = 0;
  /** When the first call came, unless the event loop is known to have turned since. */
  #busySince: number | undefined;
  #turn: Promise<void> | undefined;

  /** Counts a message that was sent, and gives what its sender must wait for. */
  pace(length: number): Promise<void> {
    this.#weight += length + OVERHEAD_BYTES;
    return this.#weight >= TURN_BYTES || this.isOverdue() ? this.turn() : RESOLVED;
  }

  /** Whether the program has kept the event loop for too long. */
  isOverdue(): boolean {
    const now = Date.now();
    if (this.#busySince !== undefined) return Math.abs(now - this.#busySince) >= TURN_MS;
    this.#busySince = now;
    backgroundTimer(() => (this.#busySince = undefined), 0);
    return false;
  }

  /** Resolves after a turn of the event loop. */
  turn(): Promise<void> {
    return (this.#turn ??= new Promise<void>(nextTurn).then(() => {
      this.#weight = 0;
      this.#busySince &&= Date.now();
      this.#turn = undefined;
    }));
  }
}
