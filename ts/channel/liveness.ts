/** Signs of life: pings a peer that has been quiet for a third of the timeout, and then gives up on it. */
import { type Timer, backgroundTimer, nextTurn } from './timers.js';

export interface LivenessListener {
  ping(): void;
  timedOut(): void;
}

/**
 * - `quiet`: no record has come since the timer was set.
 * - `heard`: one has, so the timer will be set again for the rest of the time.
 * - `pinged`: the timer runs to the verdict.
 */
type State = 'quiet' | 'heard' | 'pinged' | 'stopped';

export class Liveness {
  #state: State = 'stopped';
  #heardAt = 0;
  #timer: Timer | undefined;
  readonly #thirdMs: number;
  readonly #listener: LivenessListener;

  /** With a timeout of zero it does nothing. */
  constructor(timeoutMs: number, listener: LivenessListener) {
    this.#thirdMs = timeoutMs / 3;
    this.#listener = listener;
    if (timeoutMs) this.#enter('quiet', this.#thirdMs);
  }

  /** Notes that a record has come. On a busy channel this touches no timer. */
  heard(now: number): void {
    this.#heardAt = now;
    if (this.#state === 'quiet') this.#state = 'heard';
    else if (this.#state === 'pinged') this.#enter('quiet', this.#thirdMs);
  }

  stop(): void {
    this.#state = 'stopped';
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #enter(state: State, delayMs: number, action = () => this.#expire()): void {
    this.#state = state;
    clearTimeout(this.#timer);
    this.#timer = backgroundTimer(action, Math.ceil(delayMs));
  }

  #expire(): void {
    if (this.#state === 'pinged') return this.#judge();
    // The clock may have been set back, so it can only shorten the wait.
    const leftMs = this.#thirdMs - Math.max(Date.now() - this.#heardAt, 0);
    if (this.#state === 'heard' && leftMs > 0) return this.#enter('quiet', leftMs);
    // Counting from the ping keeps a device that has slept from blaming its peer.
    this.#enter('pinged', 2 * this.#thirdMs);
    this.#listener.ping();
  }

  /** Timers run before input, so a program that was busy gets a whole turn to read what waits. */
  #judge(): void {
    const timer = this.#timer;
    nextTurn(() => {
      if (this.#timer === timer) this.#enter('pinged', 0, () => this.#listener.timedOut());
    });
  }
}
