/** Transports in memory, for the channel. A pair with a `route` carries each frame through it. */
import { Duplex } from 'node:stream';

/** Like the browser's WebSocket. */
export class MemorySocket {
  readyState = 1;
  bufferedAmount = 0;
  listeners = { open: [], message: [], error: [], close: [] };

  addEventListener(type, listener) {
    this.listeners[type].push(listener);
  }

  emit(type, event = {}) {
    for (const listener of this.listeners[type]) listener(event);
  }

  send() {}

  close() {
    this.hangUp();
  }

  /** The methods below let a test act as the remote peer. */
  deliver(data) {
    if (this.readyState < 3) this.emit('message', { data });
  }

  hangUp(event) {
    if (this.readyState === 3) return;
    this.readyState = 3;
    this.emit('close', event);
  }
}

export const withLength = (frame) =>
  Buffer.concat([Uint8Array.of(frame.length >> 8, frame.length & 255), frame]);

/** A function that takes the chunks of a byte stream, and calls `use` with each frame's message. */
export function splitFrames(use) {
  let rest = Buffer.alloc(0);
  return (chunk) => {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= 2 && rest.length >= 2 + rest.readUInt16BE()) {
      const frame = new Uint8Array(rest.subarray(2, 2 + rest.readUInt16BE()));
      rest = rest.subarray(2 + frame.length);
      use(frame);
    }
  };
}

/** What one end does with a chunk that it sends. With no route, the chunk arrives as it is. */
const senderOf = (route, from, deliver) =>
  route
    ? splitFrames((frame) => route(frame, from, (to, bytes) => deliver(to, withLength(bytes))))
    : (chunk) => deliver(1 - from, chunk);

const soon = (action) => void Promise.resolve().then(action);

/**
 * `route(frame, from, deliver)` decides where a frame goes, by calling `deliver(to, frame)`.
 * `later` schedules the delivery, and `(f) => f()` makes it synchronous.
 */
export function socketPair(route, later = soon) {
  const ends = [new MemorySocket(), new MemorySocket()];
  const deliver = (to, chunk) => later(() => ends[to].deliver(chunk));
  // V8 puts a function that is assigned to a property straight into its old generation. There it
  // would keep each channel alive until a full collection, which a benchmark would then time.
  ends.forEach((end, from) => {
    Object.assign(end, {
      send: senderOf(route, from, deliver),
      close() {
        if (end.readyState === 1) end.readyState = 2;
        later(() => ends.forEach((each) => each.hangUp()));
      },
    });
  });
  return ends;
}

/** A pair of web streams with the same `route`, `readyState` and `hangUp`, and no backpressure. */
export function streamPair(route) {
  const ends = [0, 1].map((from) => {
    const end = { readyState: 1 };
    const close = () => {
      ends[1 - from].hangUp();
      end.readyState = 3;
    };
    let open = true;
    end.readable = new ReadableStream({
      start(controller) {
        end.deliver = (chunk) => open && controller.enqueue(chunk);
        end.hangUp = () => {
          if (open) controller.close();
          open = false;
        };
      },
      cancel: () => void (open = false),
    });
    end.writable = new WritableStream({
      write: senderOf(route, from, (to, chunk) => void ends[to].deliver(chunk)),
      close,
      abort: close,
    });
    return end;
  });
  return ends;
}

/** A pair of web streams with backpressure: a write waits until its chunk is read. */
export function pipePair() {
  const pipes = [new TransformStream(), new TransformStream()];
  return pipes.map(({ readable }, i) => ({ readable, writable: pipes[1 - i].writable }));
}

/** A pair of Node's streams, with backpressure. */
export function duplexPair() {
  const ends = [0, 1].map((from) => {
    const end = new Duplex({
      read: () => end.resumeWriter?.(),
      write(chunk, encoding, done) {
        const other = ends[1 - from];
        if (other.push(chunk)) return done();
        other.resumeWriter = () => {
          other.resumeWriter = undefined;
          done();
        };
      },
      final: (done) => done(void ends[1 - from].push(null)),
      destroy: (error, done) => done(error, ends[1 - from].push(null)),
    });
    return end;
  });
  return ends;
}
