/** Transports in memory, for the channel. Each pair carries frames through `route`. */

/** Like the browser's WebSocket: it cannot be paused. */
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

  hangUp() {
    if (this.readyState === 3) return;
    this.readyState = 3;
    this.emit('close');
  }
}

const forward = (frame, from, deliver) => deliver(1 - from, frame);
const soon = (action) => void Promise.resolve().then(action);

/**
 * `route(frame, from, deliver)` decides where a frame goes, by calling `deliver(to, frame)`.
 * `later` schedules the delivery, and `(f) => f()` makes it synchronous.
 */
export function socketPair(route = forward, later = soon) {
  const ends = [new MemorySocket(), new MemorySocket()];
  const deliver = (to, frame) => later(() => ends[to].deliver(frame));
  // V8 puts a function that is assigned to a property straight into its old generation. There it
  // would keep each channel alive until a full collection, which a benchmark would then time.
  ends.forEach((end, from) => {
    Object.assign(end, {
      send: (frame) => route(frame, from, deliver),
      close() {
        if (end.readyState === 1) end.readyState = 2;
        later(() => ends.forEach((each) => each.hangUp()));
      },
    });
  });
  return ends;
}

export const withLength = (frame) =>
  Buffer.concat([Uint8Array.of(frame.length >> 8, frame.length & 255), frame]);

/** A pair of web streams with the same `route`, `readyState` and `hangUp`, and no backpressure. */
export function streamPair(route = forward) {
  const ends = [0, 1].map((from) => {
    const end = { readyState: 1 };
    const close = () => {
      ends[1 - from].hangUp();
      end.readyState = 3;
    };
    let open = true;
    end.readable = new ReadableStream({
      start(controller) {
        end.deliver = (frame) => open && controller.enqueue(withLength(frame));
        end.hangUp = () => {
          if (open) controller.close();
          open = false;
        };
      },
      cancel: () => void (open = false),
    });
    end.writable = new WritableStream({
      write(chunk) {
        for (let at = 0; at < chunk.length;) {
          const frame = chunk.subarray(at + 2, (at += 2 + 256 * chunk[at] + chunk[at + 1]));
          route(frame, from, (to, bytes) => ends[to].deliver(bytes));
        }
      },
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
