/** A channel as a pair of web streams. */
import { type Bytes, sizeOf, tryBytes, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import type { Protocol } from './protocol.js';
import type { Channel, Message } from './types.js';

/** Aborts the channel. The cause stays on this side, as it may be an exception. */
type Abort = (why: string, cause: unknown) => void;

function expectHost<Stream>(constructor: Stream | undefined): Stream {
  if (constructor) return constructor;
  throw new RingkexError('UNAVAILABLE', 'readable and writable need web streams');
}

export function readableOf(protocol: Protocol, abort: Abort): ReadableStream<Message> {
  const stream = new (expectHost(globalThis.ReadableStream))<Message>(
    {
      // A pull outlives a pipe that was stopped. It must then leave the message to the next reader.
      async pull(controller): Promise<void> {
        while (stream.locked) {
          const message = protocol.take();
          if (message !== undefined) return controller.enqueue(message);
          if (!(await protocol.watch())) return controller.close();
        }
      },
      cancel: (cause) => abort('readable was cancelled', cause),
    },
    // Reading ahead would take a message that the program has not asked for.
    { highWaterMark: 0 },
  );
  return stream;
}

/** A source chooses the size of its chunks, and Firefox gives a Blob in memory as a single one. */
async function sendChunk(channel: Channel, chunk: Bytes | string): Promise<void> {
  const longest = channel.peerMaxMessageBytes;
  const bytes = tryBytes(chunk);
  if (!bytes || sizeOf(bytes) <= longest) return channel.send(chunk);
  const view = viewOf(bytes);
  for (let at = 0, size = view.length; at < size; at += longest) {
    await channel.send(view.subarray(at, at + longest));
  }
}

export function writableOf(channel: Channel, abort: Abort): WritableStream<Bytes | string> {
  const giveUp = (cause: unknown): void => abort('writable was aborted', cause);
  return new (expectHost(globalThis.WritableStream))<Bytes | string>({
    start(controller) {
      const { signal } = controller;
      // A stream calls `abort` only after the write under way, which may wait for ever.
      signal?.addEventListener('abort', () => giveUp(signal.reason));
      channel.closed.catch((error) => controller.error(error));
    },
    write: (chunk) =>
      sendChunk(channel, chunk).catch((error) => {
        // A stream that has failed can be neither closed nor aborted, so the peer must be told now.
        giveUp(error);
        throw error;
      }),
    close: () => channel.close(),
    abort: giveUp,
  });
}
