/** The channel's rival: TLS 1.3 on loopback, with a post-quantum group and its fastest setup. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import https from 'node:https';
import tls from 'node:tls';
import { WebSocket, WebSocketServer } from 'ws';

const host = '127.0.0.1';
const LENGTH_BYTES = 4;

/** The client reuses its context, and trusts one self-signed certificate. */
function settings() {
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -';
  const pem = execFileSync('openssl', request.split(' '), { stdio: 'pipe' });
  const shared = { ecdhCurve: 'X25519MLKEM768', minVersion: 'TLSv1.3' };
  const secureContext = tls.createSecureContext({ ...shared, ca: pem });
  return {
    server: { ...shared, key: pem, cert: pem, noDelay: true },
    client: { host, servername: 'localhost', secureContext },
  };
}

async function portOf(server) {
  await once(server.listen(0, host), 'listening');
  return server.address().port;
}

/** Starts a server, and resolves to a function that dials it. */
export async function serveTls(onSocket) {
  const { server, client } = settings();
  const port = await portOf(tls.createServer(server, onSocket));
  return () => tls.connect({ ...client, port }).setNoDelay();
}

/**
 * An end has `send(bytes)`, which gives a promise only while it is full, and calls its `onMessage`
 * for each message. Over a socket, a message has a length before it, and arrives in a fresh array.
 */
function endOfSocket(socket) {
  const end = {
    send(bytes) {
      const framed = Buffer.allocUnsafe(LENGTH_BYTES + bytes.length);
      framed.set(bytes, framed.writeUInt32BE(bytes.length));
      return socket.write(framed) ? undefined : once(socket, 'drain');
    },
  };
  let [length, lengthBytes, message, filled] = [0, 0, undefined, 0];
  socket.on('data', (chunk) => {
    for (let at = 0; at < chunk.length;) {
      if (!message) {
        length = 256 * length + chunk[at++];
        if (++lengthBytes === LENGTH_BYTES) message = Buffer.allocUnsafeSlow(length);
        continue;
      }
      const copied = chunk.copy(message, filled, at);
      at += copied;
      filled += copied;
      if (filled < length) continue;
      end.onMessage(message);
      [length, lengthBytes, message, filled] = [0, 0, undefined, 0];
    }
  });
  return end;
}

function endOfWebSocket(socket) {
  const end = {
    send: (bytes) =>
      socket.bufferedAmount < 2 ** 18
        ? socket.send(bytes)
        : new Promise((resolve) => socket.send(bytes, resolve)),
  };
  socket.on('message', (message) => end.onMessage(message));
  return end;
}

/** Each resolves to the client's end and the server's, by the kind of transport that it rivals. */
export const SECURE_PAIRS = {
  async tcp() {
    const { promise, resolve } = Promise.withResolvers();
    const dial = await serveTls(resolve);
    return [dial(), await promise].map(endOfSocket);
  },
  async ws() {
    const { server, client } = settings();
    const listener = https.createServer(server);
    const accepted = once(new WebSocketServer({ server: listener }), 'connection');
    const socket = new WebSocket(`wss://${host}:${await portOf(listener)}`, client);
    await once(socket, 'open');
    return [socket, (await accepted)[0]].map(endOfWebSocket);
  },
};
