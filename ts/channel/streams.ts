/** A link over a pair of byte streams: each frame follows its length, in two big-endian bytes. */
import { expectBytes, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { concat } from '../concat.js';
import { LINGER_MS, type Link, ignore } from './link.js';
import type { StreamPair } from './types.js';

const PREFIX_BYTES = 2;

export function streamLink({ readable, writable }: StreamPair): Link {
  if (readable.locked || writable.locked) {
    throw new RingkexError('INVALID_PARAMETER', 'the transport is locked (in use?)');
  }
  const reader = readable.getReader();
  const writer = writable.getWriter();
  let held = false;
  let wake = ignore;

  // A stream does not say whether it ever opened, but the code of Node's error does.
  const end = (cause?: unknown): void =>
    link.listener?.end(cause, /REFUSED|NOTFOUND|UNREACH/.test(Object(cause).code));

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
    for (;;) {
      const { done, value } = await reader.read();
      if (done) return;
      const chunk = viewOf(expectBytes("a stream's chunk", value));
      for (let at = 0; at < chunk.length && link.listener;) {
        at = parse(chunk, at);
        while (held) await new Promise<void>((resolve) => (wake = resolve));
      }
    }
  }

  const link: Link = {
    write(frames, done) {
      const parts = frames.flatMap((frame) => [[frame.length >> 8, frame.length & 255], frame]);
      writer.write(concat(...parts)).then(done, end);
    },
    hold(value) {
      held = value;
      if (!held) wake();
    },
    close(abruptly) {
      link.listener = partial = undefined;
      link.hold(false);
      const cancel = (): void => void reader.cancel().catch(ignore);
      if (abruptly) {
        writer.abort().catch(ignore);
        return cancel();
      }
      // Cancelling can reset the connection, and lose what the peer has yet to read.
      writer.close().then(() => {
        const timer = setTimeout(cancel, LINGER_MS);
        void reading.then(() => clearTimeout(timer));
      }, cancel);
    },
  };

  const reading = readAll().then(() => {
    // A peer that has sent its close may end its own stream, and still read ours.
    if (link.listener?.limit) end();
    else writer.closed.then(end, end);
  }, end);
  return link;
}
