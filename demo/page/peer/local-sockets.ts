/** Two ends of a connection inside the page, for when it plays both parties. */
import type { WebSocketLike } from 'ringkex/channel';

/** Bytes cross the port as they are, and null is the end. */
class LocalSocket extends EventTarget implements WebSocketLike {
  readyState: number = WebSocket.OPEN;

  constructor(private readonly port: MessagePort) {
    super();
    port.onmessage = ({ data }) => {
      if (data) return this.dispatchEvent(new MessageEvent('message', { data }));
      this.close();
      port.close();
      return this.dispatchEvent(new Event('close'));
    };
  }

  send(data: Uint8Array): void {
    const { buffer } = data.slice();
    this.port.postMessage(buffer, [buffer]);
  }

  close(): void {
    if (this.readyState === WebSocket.OPEN) this.port.postMessage(null);
    this.readyState = WebSocket.CLOSED;
  }
}

export function localSockets(): [WebSocketLike, WebSocketLike] {
  const { port1, port2 } = new MessageChannel();
  return [new LocalSocket(port1), new LocalSocket(port2)];
}
