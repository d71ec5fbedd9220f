/** Real connections to servers of our own, on loopback. */
import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';
import { Duplex } from 'node:stream';
import { WebSocket, WebSocketServer } from 'ws';

const host = '127.0.0.1';

/**
 * By kind of transport: `listen(onTransport)` resolves to `{ port, close() }`, and `dial(port)` gives
 * a transport. `drop(transport)` cuts one off, and `closed(transport)` resolves when its socket closes.
 */
export const LOOPBACK = {
  ws: {
    async listen(onTransport) {
      const server = new WebSocketServer({ host, port: 0, maxPayload: 65_535 });
      await once(server.on('connection', onTransport), 'listening');
      return { port: server.address().port, close: () => server.close() };
    },
    dial: (port, options) => new WebSocket(`ws://${host}:${port}`, options),
    drop: (socket) => socket.terminate(),
    closed: (socket) => new Promise((resolve) => socket.once('close', resolve)),
  },
  tcp: {
    async listen(onTransport) {
      const server = createServer(onTransport);
      await once(server.listen(0, host), 'listening');
      return { port: server.address().port, close: () => server.close() };
    },
    dial: (port) => createConnection({ host, port }),
    drop: (socket) => socket.destroy(),
    closed: (socket) => new Promise((resolve) => socket.once('close', resolve)),
  },
  'tcp as web streams': {
    async listen(onTransport) {
      const server = createServer({ noDelay: true }, (socket) => onTransport(streamsOf(socket)));
      await once(server.listen(0, host), 'listening');
      return { port: server.address().port, close: () => server.close() };
    },
    dial: (port) => streamsOf(createConnection({ host, port, noDelay: true })),
    drop: ({ socket }) => socket.destroy(),
    closed: ({ socket }) => new Promise((resolve) => socket.once('close', resolve)),
  },
};

const streamsOf = (socket) => ({ ...Duplex.toWeb(socket), socket });
