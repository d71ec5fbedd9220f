/** Keeps a loop of sends, each of which resolves at once, from starving the event loop. */

/** A few milliseconds of sealing and sending, beside which a turn costs little. */
const TURN_BYTES = 2 ** 20;

/** Each message weighs this much beside its length, so a turn has at most 4,096. */
const OVERHEAD_BYTES = 256;

/** A browser delays a timer by 4 ms, or by a second in a background tab, but not a message. */
function nextTurn(done: () => void): void {
  try {
    const { port1, port2 } = new globalThis.MessageChannel();
    port1.onmessage = () => {
      port1.close();
      done();
    };
    port2.postMessage(0);
  } catch {
    // Some edge runtimes have no MessageChannel, or one that throws.
    setTimeout(done);
  }
}

/** Counts a message that was sent, and gives a promise if its sender must wait for a turn. */
export function pacer(): (length: number) => Promise<void> | undefined {
  let weight = 0;
  let turn: Promise<void> | undefined;
  return (length) => {
    weight += length + OVERHEAD_BYTES;
    if (weight < TURN_BYTES) return undefined;
    return (turn ??= new Promise<void>(nextTurn).then(() => {
      weight = 0;
      turn = undefined;
    }));
  };
}
