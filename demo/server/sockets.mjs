/** WebSockets at one path of an HTTP server, with a limit on everything that a client can make it hold. */
import { STATUS_CODES } from 'node:http';
import { WebSocketServer } from 'ws';
import { IDLE_SECONDS } from '../protocol/chat.mjs';
import { pathOf } from './http.mjs';

/** The most that a channel puts in one WebSocket message. */
export const MAX_PAYLOAD_BYTES = 32 * 1024;

/** A silent client first gets the channel's own close, and five seconds to answer it. */
const LIMITS = { connections: 256, idleMilliseconds: 1000 * (IDLE_SECONDS + 5) };

/**
 * Any site's page can open a WebSocket to any host, and the browser only says whose page it is.
 * A client that is no browser sends no origin.
 * @param {import('node:http').IncomingMessage} request
 */
const isOwnPage = ({ headers: { origin, host } }) =>
  origin === undefined || origin === `http://${host}` || origin === `https://${host}`;

/** @type {(socket: import('node:stream').Duplex, status: number) => void} */
function refuse(socket, status) {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\ncontent-length: 0`;
  socket.on('error', () => socket.destroy());
  socket.end(`${head}\r\n\r\n`, () => socket.destroy());
}

/**
 * @param {import('node:http').Server} server
 * @param {string} path
 * @param {(socket: import('ws').WebSocket) => Promise<void>} answer
 */
export function serveSockets(server, path, answer, limits = LIMITS) {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_PAYLOAD_BYTES,
    autoPong: false,
  });

  /** @param {import('ws').WebSocket} socket */
  function serve(socket) {
    const idle = setTimeout(() => socket.terminate(), limits.idleMilliseconds);
    socket.on('message', () => idle.refresh()).on('close', () => clearTimeout(idle));
    // Pongs must not pile up for a client that never reads them.
    socket.on('ping', (data) => socket.bufferedAmount === 0 && socket.pong(data));
    answer(socket).catch((error) => {
      console.error(error);
      socket.terminate();
    });
  }

  server.on('upgrade', (request, socket, head) => {
    if (pathOf(request) !== path) refuse(socket, 404);
    else if (!isOwnPage(request)) refuse(socket, 403);
    else if (sockets.clients.size >= limits.connections) refuse(socket, 503);
    else sockets.handleUpgrade(request, socket, head, serve);
  });
}
