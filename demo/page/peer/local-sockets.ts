/** Two ends of a connection inside the page, for when it plays both parties. */
import type { WebSocketLike } from 'ringkex/channel';

class LocalSocket extends EventTarget implements WebSocketLike {
  readyState: number = WebSocket.OPEN;
  other: LocalSocket = this;

  send(data: Uint8Array): void {
    const event = new MessageEvent('message', { data: data.slice().buffer });
    // As on a network, nothing arrives before the call that sent it has returned.
    setTimeout(() => this.other.dispatchEvent(event));
  }

  close(): void {
    if (this.readyState === WebSocket.CLOSED) return;
    this.readyState = WebSocket.CLOSED;
    setTimeout(() => {
      this.dispatchEvent(new Event('close'));
      this.other.close();
    });
  }
}

export function localSockets(): [WebSocketLike, WebSocketLike] {
  const [near, far] = [new LocalSocket(), new LocalSocket()];
  near.other = far;
  far.other = near;
  return [near, far];
}
