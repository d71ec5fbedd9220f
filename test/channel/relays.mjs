/** What may stand between a client and a server. Each relay listens on loopback, until the test ends. */
import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { LOOPBACK } from '../../support/loopback.mjs';

const { tcp, ws } = LOOPBACK;

/** Relays TCP to `port`, and shows `use` each pair of sockets. Resolves to its own port. */
export async function tcpRelay(context, port, use) {
  const relay = await tcp.listen((near) => {
    const far = tcp.dial(port);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('error', () => to.destroy()).pipe(to);
      context.onTestFinished(() => void from.destroy());
    }
    use([near, far]);
  });
  context.onTestFinished(relay.close);
  return relay.port;
}

async function webSocketRelay(context, options, use) {
  const relay = new WebSocketServer({ host: '127.0.0.1', port: 0, ...options });
  await once(relay.on('connection', use), 'listening');
  context.onTestFinished(() => relay.close());
  return relay.address().port;
}

/** Relays WebSocket messages of up to `maxPayload` bytes, and hangs up on a longer one. */
export const gateway = (context, port, maxPayload) =>
  webSocketRelay(context, { maxPayload }, (near) => {
    const far = ws.dial(port, { maxPayload });
    near.pause();
    far.on('open', () => near.resume());
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('message', (data) => to.send(data));
      from.on('error', () => to.terminate()).on('close', () => to.close());
    }
  });

/** Relays a WebSocket to TCP. Each chunk that TCP gives becomes a message. */
export const webSocketToTcp = (context, port) =>
  webSocketRelay(context, {}, (near) => {
    const far = tcp.dial(port);
    near.on('message', (data) => far.write(data)).on('close', () => far.end());
    far.on('data', (data) => near.send(data));
    far.on('error', () => near.terminate()).on('close', () => near.close());
  });
