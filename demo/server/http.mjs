/** A table of routes as an HTTP server, with a limit on everything that a client can make it hold. */
import { createServer, IncomingMessage } from 'node:http';
import { SECURITY_HEADERS } from './headers.mjs';

/** @typedef {import('node:http').IncomingMessage} Request */
/** @typedef {{ body: string | Uint8Array, type?: string, status?: number, headers?: object }} Reply */
/** @typedef {{ method: 'GET' | 'POST', answer(body: Buffer): Reply | Promise<Reply> }} Route */

export const MAX_BODY_BYTES = 16 * 1024;

/** @type {(status: number, reason: string, headers?: object) => Reply} */
export const refusal = (status, reason, headers) => ({
  status,
  headers,
  type: 'text/plain; charset=utf-8',
  body: `${reason}\n`,
});

/**
 * Resolves to undefined as soon as the body passes the limit. The rest is read and dropped, until
 * the request times out, because closing on unread data could lose the refusal on its way.
 * @type {(request: Request) => Promise<Buffer | undefined>}
 */
function readBody(request) {
  return new Promise((resolve, reject) => {
    /** @type {Buffer[]} */
    const chunks = [];
    let size = 0;
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) resolve(undefined);
    request.on('data', (chunk) => {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

/** @type {(request: Request) => string} */
export const pathOf = (request) => request.url?.split('?')[0] ?? '';

const OFFERED = Symbol('upgrade offered');

/**
 * Once a server takes WebSockets, Node keeps every request that offers any upgrade from the routes.
 * Java's HTTP client and `curl --http2` offer HTTP/2 that way, and expect an ordinary answer.
 */
class RoutedRequest extends IncomingMessage {
  /** @type {boolean | undefined} */
  [OFFERED];

  get upgrade() {
    return (
      this[OFFERED] &&
      (this.method === 'CONNECT' || /^websocket$/i.test(this.headers.upgrade ?? ''))
    );
  }

  set upgrade(offered) {
    this[OFFERED] = offered;
  }
}

/** @type {(routes: Map<string, Route>, request: Request) => Promise<Reply>} */
async function dispatch(routes, request) {
  const route = routes.get(pathOf(request));
  if (!route) return refusal(404, 'Nothing is served at this path.');
  const allowed = route.method === 'GET' ? ['GET', 'HEAD'] : [route.method];
  if (!allowed.includes(request.method ?? '')) {
    return refusal(405, `This path takes ${route.method}.`, { allow: allowed.join(', ') });
  }
  const body = await readBody(request);
  return body ? route.answer(body) : refusal(413, `A body may be at most ${MAX_BODY_BYTES} bytes.`);
}

/** @param {Map<string, Route>} routes */
export function serveRoutes(routes, requestTimeout = 5000) {
  // Node itself answers 408 to a slow request, 431 to long headers and 400 to what is not HTTP.
  const limits = {
    requestTimeout,
    headersTimeout: requestTimeout,
    connectionsCheckingInterval: Math.ceil(requestTimeout / 5),
    maxHeaderSize: 16 * 1024,
  };
  const server = createServer(
    { ...limits, IncomingMessage: RoutedRequest },
    async (request, response) => {
      /** @type {Reply} */
      let reply;
      try {
        reply = await dispatch(routes, request);
      } catch (error) {
        if (error === request.errored) return; // The client hung up.
        console.error(error);
        reply = refusal(500, 'The server failed.');
      }
      const { status = 200, type = 'application/octet-stream', headers, body } = reply;
      response.writeHead(status, {
        ...SECURITY_HEADERS,
        ...headers,
        'content-type': type,
        'content-length': Buffer.byteLength(body),
      });
      response.end(body);
    },
  );
  server.maxConnections = 1024;
  server.maxRequestsPerSocket = 1000; // Bounds what one connection can pipeline.
  server.timeout = 2 * requestTimeout; // Drops a client that stops reading.
  return server;
}
