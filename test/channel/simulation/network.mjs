/** A connection with a rate and a delay, driven by `setTimeout`, and a transport of each kind over it. */
import { Duplex } from 'node:stream';
import { MemorySocket } from '../../../support/sockets.mjs';

/** One direction. It joins and splits what it is given, and keeps the order. */
export class Line {
  /** Set by the receiving transport: `data(chunk)`, `end()` and `reset()`. */
  receiver;
  /** Sees each chunk that is written. */
  onWrite;
  delivered = 0;
  /** Whether the sending transport has been closed or destroyed. */
  closed = false;
  #queue = [];
  #inFlight = [];
  #sending = false;
  #silent = false;

  /** Neither the delay, nor the time to send `bytesPerStep`, is longer than `stepMs`. */
  constructor(random, stepMs, bytesPerStep) {
    Object.assign(this, { random, stepMs, bytesPerStep });
  }

  /** Calls `sent` once the chunk has left. */
  write(chunk, sent) {
    this.onWrite(chunk);
    this.#queue.push({ chunk, sent });
    this.#send();
  }

  end() {
    this.closed = true;
    this.#queue.push({ chunk: Buffer.of(), sent: () => this.#carry(() => this.receiver.end()) });
    this.#send();
  }

  /** What has not left is lost. */
  reset() {
    this.closed = true;
    this.#queue = [];
    this.#carry(() => this.receiver.reset());
  }

  /** Nothing more arrives. */
  silence() {
    this.#silent = true;
    this.#queue = [];
  }

  #send() {
    if (this.#sending || this.#silent || this.#queue.length === 0) return;
    const { below } = this.random;
    const most = 1 + below(below(8) ? this.bytesPerStep : 40);
    const [pieces, callbacks] = [[], []];
    let size = 0;
    for (let next; size < most && (next = this.#queue[0]);) {
      pieces.push(next.chunk.subarray(0, most - size));
      next.chunk = next.chunk.subarray(most - size);
      size += pieces.at(-1).length;
      if (next.chunk.length === 0) callbacks.push(this.#queue.shift().sent);
    }
    this.#sending = true;
    setTimeout(
      () => {
        this.#sending = false;
        this.#carry(() => {
          this.delivered += size;
          if (size) this.receiver.data(Buffer.concat(pieces));
        });
        for (const sent of callbacks) sent();
        this.#send();
      },
      Math.floor((this.stepMs * size) / this.bytesPerStep),
    );
  }

  #carry(arrive) {
    this.#inFlight.push(arrive);
    setTimeout(() => this.#silent || this.#inFlight.shift()(), this.random.below(this.stepMs));
  }
}

function pageSocket(output, input) {
  const socket = new MemorySocket();
  socket.send = (chunk) => {
    socket.bufferedAmount += chunk.length;
    output.write(chunk, () => (socket.bufferedAmount -= chunk.length));
  };
  socket.close = () => {
    if (socket.readyState === 1) socket.readyState = 2;
    if (!output.closed) output.end();
  };
  const end = () => {
    socket.close();
    socket.hangUp();
  };
  input.receiver = { data: (chunk) => socket.deliver(chunk), end, reset: end };
  return socket;
}

function serverSocket(output, input) {
  const socket = pageSocket(output, input);
  socket.terminate = () => {
    output.reset();
    socket.hangUp();
  };
  return socket;
}

function duplex(output, input) {
  const stream = new Duplex({
    allowHalfOpen: false,
    read() {},
    write: (chunk, encoding, done) => output.write(chunk, done),
    writev: (entries, done) => output.write(Buffer.concat(entries.map(({ chunk }) => chunk)), done),
    final: (done) => done(output.end()),
    destroy: (error, done) => done(error, output.reset()),
  });
  input.receiver = {
    data: (chunk) => stream.push(chunk),
    end: () => stream.push(null),
    reset: () => stream.destroy(new Error('reset')),
  };
  return stream;
}

function webStreams(output, input) {
  let open = true;
  const readable = new ReadableStream({
    start(controller) {
      const stop = (how) => () => {
        if (open) controller[how](new Error('reset'));
        open = false;
      };
      input.receiver = {
        data: (chunk) => open && controller.enqueue(chunk),
        end: stop('close'),
        reset: stop('error'),
      };
    },
    cancel() {
      open = false;
      output.reset();
    },
  });
  const writable = new WritableStream({
    write: (chunk) => new Promise((resolve) => output.write(chunk, resolve)),
    close: () => output.end(),
    abort: () => output.reset(),
  });
  return { readable, writable };
}

/** Each takes the line that it writes, and the one that it reads. */
export const TRANSPORTS = [pageSocket, serverSocket, duplex, webStreams];
