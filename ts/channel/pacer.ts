/** Keeps a loop of sends, each of which resolves at once, from starving the event loop. */
import { RESOLVED } from './promises.js';
import { nextTurn } from './timers.js';

/** A few milliseconds of sealing and sending, beside which a turn costs little. */
const TURN_BYTES = 2 ** 20;

/** Each message weighs this much beside its length, so a turn has at most 4,096. */
const OVERHEAD_BYTES = 256;

export class Pacer {
  #weight = 0;
  #turn: Promise<void> | undefined;

  /** Counts a message that was sent, and gives what its sender must wait for. */
  pace(length: number): Promise<void> {
    this.#weight += length + OVERHEAD_BYTES;
    if (this.#weight < TURN_BYTES) return RESOLVED;
    return (this.#turn ??= new Promise<void>(nextTurn).then(() => {
      this.#weight = 0;
      this.#turn = undefined;
    }));
  }
}
