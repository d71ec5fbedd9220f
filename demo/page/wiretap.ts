/** Stands on the wire between a channel and its socket, to watch frames and to meddle with them. */
import type { WebSocketLike } from 'ringkex/channel';
import type { OwnBytes } from '../protocol/bytes.mjs';

export type Party = 'page' | 'server';

export interface Frame {
  from: Party;
  bytes: OwnBytes;
  altered: boolean;
}

export class Wiretap extends EventTarget implements WebSocketLike {
  /** The party whose next frame gets a bit flipped. */
  alterNext: Party | undefined;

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
      const data = this.pass('server', new Uint8Array((event as MessageEvent).data));
      this.dispatchEvent(new MessageEvent('message', { data }));
    });
  }

  get readyState(): number {
    return this.socket.readyState;
  }

  send(data: OwnBytes): void {
    this.socket.send(this.pass('page', data));
  }

  close(): void {
    this.socket.close();
  }

  /** Ends the connection under the channel. The page's end knows at once, even if the server hangs. */
  cut(): void {
    this.close();
    this.dispatchEvent(new Event('close'));
  }

  private pass(from: Party, original: Uint8Array): OwnBytes {
    const bytes = original.slice();
    const altered = this.alterNext === from;
    if (altered) {
      bytes[0]! ^= 1;
      this.alterNext = undefined;
    }
    this.watch({ from, bytes: bytes.slice(), altered });
    return bytes;
  }
}
