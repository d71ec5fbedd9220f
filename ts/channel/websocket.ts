/** A link over a WebSocket: one binary message for each frame. */
import { tryBytes, viewOf } from '../check/bytes.js';
import type { OwnBytes } from '../concat.js';
import { HIGH_WATER_BYTES, type Link } from './link.js';
import type { WebSocketLike } from './types.js';

/** What the `ws` package adds. */
interface Extras {
  pause?(): void;
  resume?(): void;
  terminate?(): void;
}

type SocketEvent = { data?: unknown; error?: unknown; wasClean?: boolean };

const OPEN = 1;

/** No event says that a WebSocket has room again, so it is asked, less and less often. */
const LONGEST_POLL_MS = 64;

export function webSocketLink(socket: WebSocketLike & Extras): Link {
  /** What was written while the socket was connecting. */
  const early: OwnBytes[] = [];
  const waiting: (() => void)[] = [];
  let poll: ReturnType<typeof setTimeout> | undefined;
  /** What the socket held when it was last asked. */
  let buffered = 0;

  const end = (cause?: unknown): void => link.listener?.end(cause);
  const on = (type: 'open' | 'message' | 'error' | 'close', use: (event: SocketEvent) => void) =>
    socket.addEventListener(type, use as (event: unknown) => void);

  function releaseIfRoom(): void {
    const before = buffered;
    buffered = socket.bufferedAmount!;
    if (buffered < before) link.progress?.();
    if (buffered > HIGH_WATER_BYTES) return;
    for (const done of waiting.splice(0)) done();
  }

  function watch(delay: number): void {
    poll = undefined;
    if (socket.readyState !== OPEN) return link.hold(false);
    releaseIfRoom();
    if (waiting.length) poll = setTimeout(watch, delay, Math.min(2 * delay, LONGEST_POLL_MS));
  }

  const link: Link = {
    unopened: socket.readyState !== OPEN,
    write(frames, done) {
      if (link.unopened) return void early.push(...frames);
      // A closing socket drops what it is given. Its last messages, and its end, are still to come.
      if (socket.readyState !== OPEN) return link.hold(false);
      try {
        for (const frame of frames) socket.send(frame);
      } catch (cause) {
        return end(cause);
      }
      if (!done || !link.listener) return;
      waiting.push(done);
      if (!poll) watch(1);
    },
    hold(held) {
      if (held && socket.readyState === OPEN) socket.pause?.();
      else socket.resume?.();
    },
    close(abruptly) {
      link.listener = undefined;
      waiting.length = 0;
      clearTimeout(poll);
      try {
        // A paused socket would not read the peer's answer.
        link.hold(false);
        if (abruptly && socket.terminate) socket.terminate();
        else socket.close();
      } catch {
        // Some runtimes refuse to close a socket twice.
      }
    },
  };

  // A Blob could not be read at once. A Buffer can, and saves `ws` a copy.
  if (socket.binaryType !== 'nodebuffer') socket.binaryType = 'arraybuffer';
  on('open', () => {
    link.unopened = false;
    if (link.listener) link.write(early.splice(0));
  });
  on('message', ({ data }) => {
    const { listener } = link;
    const bytes = tryBytes(data);
    listener?.frame(bytes && bytes.length <= listener.limit ? viewOf(bytes) : undefined);
  });
  // This listener stays for good: without one, `ws` throws its errors.
  on('error', (event) => end(event?.error));
  on('close', (event) => {
    // A clean close comes after all that was queued, and can come before the next poll.
    if (event?.wasClean) releaseIfRoom();
    end();
  });
  if (socket.readyState > OPEN) void Promise.resolve().then(end);
  return link;
}
