/** A link over a pair of byte streams: each frame follows its length, in two big-endian bytes. */
import { expectBytes, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { concat } from '../concat.js';
import { type Link, ignore, linger } from './link.js';
import type { StreamPair } from './types.js';

const PREFIX_BYTES = 2;

/** A long message is written in pieces of 256 KiB, so that a slow reader's progress shows. */
const FRAMES_PER_WRITE = 4;

/** The codes of Node's errors for a connection that was made, and then broken. */
const HUNG_UP = /RESET|PIPE|ABORT|STREAM|STATE/;

export function streamLink({ readable, writable }: StreamPair): Link {
  if (readable.locked || writable.locked) {
    throw new RingkexError('INVALID_PARAMETER', 'the transport is locked (in use?)');
  }
  const reader = readable.getReader();
  const writer = writable.getWriter();
  let held = false;
  let wake = ignore;
  let heard = false;
  let dropped = false;

  function end(cause?: unknown): void {
    // A stream does not say whether it ever opened, but the code of Node's error does.
    const { code } = Object(cause);
    link.unopened = !heard && typeof code === 'string' && !HUNG_UP.test(code);
    link.listener?.end(cause);
  }

  function drop(): void {
    dropped = true;
    writer.abort().catch(ignore);
    // After a read, Node 20's Duplex.toWeb resumes in the next tick. If it has been cancelled by
    // then, it throws where nobody can catch it.
    setTimeout(() => reader.cancel().catch(ignore));
  }

  /** The length of the frame under way, or undefined while its prefix is. */
  let length: number | undefined;
  /** A prefix or frame that began in an earlier chunk, and how much of it has come. */
  let partial: Uint8Array | undefined;
  let filled = 0;

  /** Takes the rest of one prefix or frame from the chunk, and returns where that leaves off. */
  function parse(chunk: Uint8Array, at: number): number {
    const wanted = length ?? PREFIX_BYTES;
    let piece = chunk.subarray(at, at + wanted - filled);
    const next = at + piece.length;
    if (piece.length < wanted) {
      (partial ??= new Uint8Array(wanted)).set(piece, filled);
      filled += piece.length;
      if (filled < wanted) return next;
      [piece, partial, filled] = [partial, undefined, 0];
    }
    const listener = link.listener!;
    if (length) {
      length = undefined;
      listener.frame(piece);
    } else {
      length = 256 * piece[0]! + piece[1]!;
      if (!length || length > listener.limit) listener.frame(undefined);
    }
    return next;
  }

  /** Reads to the end. Once the link is closed, what comes is dropped. */
  async function readAll(): Promise<void> {
    while (!dropped) {
      const { done, value } = await reader.read();
      if (done) return;
      heard = true;
      const chunk = viewOf(expectBytes("a stream's chunk", value));
      for (let at = 0; at < chunk.length && link.listener;) {
        at = parse(chunk, at);
        while (held) await new Promise<void>((resolve) => (wake = resolve));
      }
    }
  }

  const link: Link = {
    write(frames, done) {
      while (frames.length) {
        const parts = frames
          .splice(0, FRAMES_PER_WRITE)
          .flatMap((frame) => [[frame.length >> 8, frame.length & 255], frame]);
        const last = !frames.length;
        writer.write(concat(...parts)).then(() => {
          link.progress?.();
          if (last) done?.();
        }, end);
      }
    },
    hold(value) {
      held = value;
      if (!held) wake();
    },
    close(abruptly) {
      link.listener = partial = undefined;
      link.hold(false);
      if (abruptly) return drop();
      // Cancelling can reset the connection, and lose what the peer has yet to read.
      const stop = linger(link, drop);
      void writer
        .close()
        .then(() => reading, drop)
        .then(stop);
    },
  };

  const reading = readAll().then(() => {
    // A peer that has sent its close may end its own stream, and still read ours.
    if (link.listener?.limit) end();
    else writer.closed.then(end, end);
  }, end);
  return link;
}
