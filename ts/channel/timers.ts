/** Ways to wait. */

export type Timer = ReturnType<typeof setTimeout>;

/** A timer that keeps no process alive. */
export function backgroundTimer(action: () => void, delayMs: number): Timer {
  const timer = setTimeout(action, delayMs);
  const { Deno } = globalThis as { Deno?: { unrefTimer(timer: Timer): void } };
  if (typeof timer === 'number') Deno?.unrefTimer(timer);
  else timer.unref?.();
  return timer;
}

/** A browser delays a timer by 4 ms, or by a second in a hidden tab, but not a message. */
export function nextTurn(action: () => void): void {
  try {
    const { port1, port2 } = new globalThis.MessageChannel();
    port1.onmessage = () => {
      port1.close();
      action();
    };
    port2.postMessage(0);
  } catch {
    // Some edge runtimes have no MessageChannel, or one that throws.
    setTimeout(action);
  }
}
