/** What the channel needs of a transport. A frame is one Noise message. */
import type { OwnBytes } from '../concat.js';

export interface Listener {
  /** The length of the longest frame that may come next, or 0 if none may. */
  limit: number;
  /** The next frame, lent for the call. Undefined stands for text, or for one past the limit. */
  frame(bytes: Uint8Array | undefined): void;
  /** The transport has ended or failed. `unopened` if it is known to have carried nothing. */
  end(cause?: unknown, unopened?: boolean): void;
}

export interface Link {
  /** Set at once, and replaced when the handshake ends. */
  listener?: Listener | undefined;
  /** Queues frames in order. `done` is called once there is room for more, unless the link ends. */
  write(frames: OwnBytes[], done?: () => void): void;
  /** Stops or resumes reading, if the transport can. */
  hold(held: boolean): void;
  /** Closes the transport, after what is queued unless `abruptly`. The listener hears no more. */
  close(abruptly: boolean): void;
}

/** What may wait in either direction before its writer is held back: four full frames. */
export const HIGH_WATER_BYTES = 2 ** 18;

/** How long a side that has finished waits for its peer to, before it hangs up. */
export const LINGER_MS = 5000;

export function ignore(): void {}
