/** Records and compares the traces of an instrumented module. */
import { Machine } from './machine.mjs';

export class Tracer {
  /** The lowest stack address written so far. */
  lowest;
  /** Set once a call has written where the binding does not wipe. */
  wroteConstants = false;

  #log = new Int32Array(1 << 20);
  #length = 0;
  #replacements = [];

  /** `copy` has its `sites`, and `start(probe)`, which makes an instance: its exports and stack. */
  constructor(copy) {
    this.sites = copy.sites;
    this.reached = new Uint8Array(copy.sites.length);
    const probe = { see: this.#see.bind(this), stored: this.#stored.bind(this) };
    /** Makes a new instance: a trap leaves the stack pointer where it was. */
    this.restart = () => (this.machine = new Machine(copy.start(probe)));
    this.restart();
    this.lowest = this.machine.stack;
  }

  #see(site, word) {
    if (this.#length === this.#log.length) {
      const longer = new Int32Array(2 * this.#length);
      longer.set(this.#log);
      this.#log = longer;
    }
    this.#log[this.#length++] = site;
    this.#log[this.#length++] = word;
    this.reached[site] = 1;
  }

  #stored(address, length) {
    const { view, stack, base } = this.machine;
    if (length === 0) return;
    if (address < this.lowest) this.lowest = address;
    if (address < base && address + length > stack) this.wroteConstants = true;
    if (this.#replacements.length === 0 || length > 16) return;
    for (let at = address; at + 8 <= address + length; at += 8) {
      const low = view.getInt32(at, true);
      for (const each of this.#replacements) {
        if (low === each.low && view.getBigUint64(at, true) === each.from) {
          view.setBigUint64(at, each.to, true);
        }
      }
    }
  }

  /**
   * Runs a call and returns its trace. `replacements` are pairs of 64-bit words: wherever the module
   * stores the first, the second takes its place.
   */
  trace(operation, args, replacements = []) {
    this.#replacements = replacements.map(([from, to]) => ({
      from,
      to,
      low: Number(BigInt.asIntN(32, from)),
    }));
    this.#length = 0;
    const status = this.machine.run(operation, args);
    return { status, log: this.#log.slice(0, this.#length) };
  }

  /** Says where two traces first differ, or returns undefined if they are identical. */
  difference(a, b) {
    if (Buffer.from(a.log.buffer).equals(Buffer.from(b.log.buffer))) {
      return a.status === b.status ? undefined : 'a secret status';
    }
    const at = a.log.findIndex((word, i) => word !== b.log[i]);
    const { kind, place } = this.sites[a.log[at & ~1]];
    return `a secret ${kind} ${place}`;
  }
}
