/** Stands on the wire between a channel and its socket, to watch frames and to meddle with them. */
import type { WebSocketLike } from 'ringkex/channel';
import type { OwnBytes } from '../../protocol/bytes.mjs';
import type { Party } from '../ui/entries.js';

const PREFIX_BYTES = 2;

export type { Party };

export interface Frame {
  from: Party;
  /** The Noise message, without the two bytes of its length. */
  bytes: OwnBytes;
  altered: boolean;
}

export class Wiretap extends EventTarget implements WebSocketLike {
  /** The party whose next frame gets a bit flipped. */
  alterNext: Party | undefined;
  /** The start of each party's next frame. A WebSocket message may hold part of one, or many. */
  private readonly unfinished = { page: new Uint8Array(), server: new Uint8Array() };

  constructor(
    private readonly socket: WebSocketLike,
    private readonly watch: (frame: Frame) => void,
  ) {
    super();
    socket.binaryType = 'arraybuffer';
    for (const type of ['open', 'error', 'close'] as const) {
      socket.addEventListener(type, () => this.dispatchEvent(new Event(type)));
    }
    socket.addEventListener('message', (event) => {
      for (const data of this.pass('server', new Uint8Array((event as MessageEvent).data))) {
        this.dispatchEvent(new MessageEvent('message', { data }));
      }
    });
  }

  get readyState(): number | string {
    return this.socket.readyState;
  }

  send(data: OwnBytes): void {
    for (const frame of this.pass('page', data)) this.socket.send(frame);
  }

  close(): void {
    this.socket.close();
  }

  /** Ends the connection under the channel. The page's end knows at once, even if the server hangs. */
  cut(): void {
    this.close();
    this.dispatchEvent(new Event('close'));
  }

  /** The frames that this chunk completes. */
  private *pass(from: Party, chunk: Uint8Array): Generator<OwnBytes> {
    let rest = Uint8Array.from([...this.unfinished[from], ...chunk]);
    while (rest.length >= PREFIX_BYTES) {
      const end = PREFIX_BYTES + 256 * rest[0]! + rest[1]!;
      if (rest.length < end) break;
      const frame = rest.slice(0, end);
      rest = rest.subarray(end);
      const altered = this.alterNext === from;
      if (altered) {
        frame[PREFIX_BYTES]! ^= 1;
        this.alterNext = undefined;
      }
      this.watch({ from, bytes: frame.slice(PREFIX_BYTES), altered });
      yield frame;
    }
    this.unfinished[from] = rest;
  }
}
