/** Stands between a channel and its socket, and shows a watcher each frame before it passes. */
import type { WebSocketLike } from 'ringkex/channel';
import { concat, type OwnBytes } from '../../protocol/bytes.mjs';
import type { Party } from '../ui/entries.js';

const PREFIX_BYTES = 2;

/** Unlike a timer, a message is not delayed in a hidden tab. */
export function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}

export class Wiretap extends EventTarget implements WebSocketLike {
  /** The start of each party's next frame. A WebSocket message may hold part of one, or many. */
  private readonly unfinished = { page: new Uint8Array(), server: new Uint8Array() };
  private deliveries = Promise.resolve();

  /** `watch` gets each frame without its length, and may change its bytes. */
  constructor(
    private readonly socket: WebSocketLike,
    private readonly watch: (from: Party, bytes: OwnBytes) => void,
  ) {
    super();
    socket.binaryType = 'arraybuffer';
    for (const type of ['open', 'error', 'close'] as const) {
      socket.addEventListener(type, () => this.inTurn(() => this.dispatchEvent(new Event(type))));
    }
    socket.addEventListener('message', (event) => {
      const { data } = event as MessageEvent;
      const pass = (data: unknown) => this.dispatchEvent(new MessageEvent('message', { data }));
      // The channel refuses text itself.
      if (typeof data === 'string') return this.inTurn(() => pass(data));
      for (const frame of this.framesOf('server', new Uint8Array(data))) {
        this.inTurn(() => {
          watch('server', frame.subarray(PREFIX_BYTES));
          pass(frame);
        });
      }
    });
  }

  get readyState(): number | string {
    return this.socket.readyState;
  }

  send(data: OwnBytes): void {
    for (const frame of this.framesOf('page', data)) {
      this.watch('page', frame.subarray(PREFIX_BYTES));
      this.socket.send(frame);
    }
  }

  close(): void {
    this.socket.close();
  }

  /** Ends the connection under the channel. The page's end knows at once, even if the server hangs. */
  cut(): void {
    this.close();
    this.dispatchEvent(new Event('close'));
  }

  /** Each frame gets a turn of its own, so whatever the channel yields came in the latest one. */
  private inTurn(deliver: () => void): void {
    this.deliveries = this.deliveries.then(deliver).then(nextTurn);
  }

  /** The frames that this chunk completes. */
  private *framesOf(from: Party, chunk: Uint8Array): Generator<OwnBytes> {
    let rest = concat(this.unfinished[from], chunk);
    while (rest.length >= PREFIX_BYTES) {
      const end = PREFIX_BYTES + 256 * rest[0]! + rest[1]!;
      if (rest.length < end) break;
      yield rest.slice(0, end);
      rest = rest.subarray(end);
    }
    this.unfinished[from] = rest;
  }
}
