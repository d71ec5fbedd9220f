/** WebSockets at some paths of an HTTP server, with a limit on everything that a client can make it hold. */
import { STATUS_CODES } from 'node:http';
import { WebSocketServer } from 'ws';
import { pathOf } from './http.mjs';

/** The most that a channel puts in one WebSocket message. */
export const MAX_PAYLOAD_BYTES = 32 * 1024;

const MAX_SOCKETS = 256;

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

/** @typedef {(socket: import('ws').WebSocket) => Promise<void>} Answer */

/**
 * @param {import('node:http').Server} server
 * @param {Map<string, Answer>} answers By path. Each must see to it that its socket ends.
 */
export function serveSockets(server, answers, maxSockets = MAX_SOCKETS) {
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_PAYLOAD_BYTES,
    autoPong: false,
  });

  /** @type {(socket: import('ws').WebSocket, answer: Answer) => void} */
  function serve(socket, answer) {
    // Pongs must not pile up for a client that never reads them.
    socket.on('ping', (data) => socket.bufferedAmount === 0 && socket.pong(data));
    answer(socket).catch((error) => {
      console.error(error);
      socket.terminate();
    });
  }

  server.on('upgrade', (request, socket, head) => {
    const answer = answers.get(pathOf(request));
    if (!answer) refuse(socket, 404);
    else if (!isOwnPage(request)) refuse(socket, 403);
    else if (sockets.clients.size >= maxSockets) refuse(socket, 503);
    else sockets.handleUpgrade(request, socket, head, (opened) => serve(opened, answer));
  });
}
