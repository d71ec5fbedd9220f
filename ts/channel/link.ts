/** What the channel needs of a transport. A frame is one Noise message. */
import type { OwnBytes } from '../concat.js';

export interface Listener {
  /** The length of the longest frame that may come next, or 0 if none may. */
  limit: number;
  /** The next frame, lent for the call. Undefined stands for text, or for one past the limit. */
  frame(bytes: Uint8Array | undefined): void;
  /** The transport has ended or failed. */
  end(cause?: unknown): void;
}

export interface Link {
  /** Set at once, and replaced when the handshake ends. */
  listener?: Listener | undefined;
  /** True while the transport is known not to have opened. */
  unopened?: boolean;
  /** Called whenever the transport has taken some of what is queued. */
  progress?: (() => void) | undefined;
  /** Takes the array, and queues its frames. `done` is called once there is room for more, unless the link ends. */
  write(frames: OwnBytes[], done?: () => void): void;
  /** Stops or resumes reading, if the transport can. */
  hold(held: boolean): void;
  /** Closes the transport, after what is queued unless `abruptly`. The listener hears no more. */
  close(abruptly: boolean): void;
}

/** What may wait in either direction before its writer is held back: four full frames. */
export const HIGH_WATER_BYTES = 2 ** 18;

/** How long a side that has finished waits for a peer that reads nothing, before it hangs up. */
const LINGER_MS = 5000;

/** Calls `expire` once the link has made no progress for that long. Returns what calls it off. */
export function linger(link: Link, expire: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  link.progress = () => {
    clearTimeout(timer);
    timer = setTimeout(expire, LINGER_MS);
  };
  link.progress();
  return () => {
    clearTimeout(timer);
    link.progress = undefined;
  };
}

export function ignore(): void {}
