/** A loopback proxy in front of a demo server, through which a test makes things go wrong. */
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';

const HTML = { 'content-type': 'text/html' };

/** Each takes the response to write, and the server's true answer. */
const FAULTS = {
  none: (response, { status, headers, body }) => response.writeHead(status, headers).end(body),
  hangs() {},
  'is reset': (response) => response.socket.resetAndDestroy(),
  'answers 502': (response) => response.writeHead(502, HTML).end('<h1>Bad Gateway</h1>'),
  'answers HTML': (response) => response.writeHead(200, HTML).end('<h1>Sign in</h1>'),
  'is cut off': (response, { headers, body }) =>
    response.writeHead(200, headers).write(body.subarray(0, 40), () => response.socket.end()),
  'is short': (response, { headers, body }) =>
    response.writeHead(200, { ...headers, 'content-length': 20 }).end(body.subarray(0, 20)),
  'is damaged': (response, { headers, body }) =>
    response.writeHead(200, headers).end(body.fill('#', 60, 64)),
  'is from arm64': (response, { body }) =>
    response.end(JSON.stringify({ ...JSON.parse(body), backend: 'native', arch: 'arm64' })),
};

/** To the page, setting `target` to another server looks like a restart. */
export async function startProxy(target) {
  const sockets = new Set();
  let faultFor = () => 'none';
  /** While the proxy is paused, the writes that wait. */
  let held;

  const server = createServer((incoming, response) => {
    const { url: path, method, headers } = incoming;
    const fault = FAULTS[faultFor(path)];
    const options = { host: '127.0.0.1', port: proxy.target.port, path, method, headers };
    const forwarded = request({ ...options, agent: false }, async (answer) => {
      const body = await buffer(answer);
      fault(response, { status: answer.statusCode, headers: answer.headers, body });
    });
    incoming.pipe(forwarded).on('error', () => response.destroy());
  });

  server.on('upgrade', ({ url, headers }, socket) => {
    if (faultFor(url) !== 'none') return socket.destroy();
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(proxy.target.port, '127.0.0.1');
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    for (const [from, to] of [
      [socket, onward],
      [onward, socket],
    ]) {
      from.on('data', (data) => {
        const isUpgrade = from === onward && onward.bytesRead === data.length;
        if (held && !isUpgrade) held.push(() => to.write(data));
        else to.write(data);
      });
      for (const event of ['end', 'error', 'close']) from.on(event, () => to.end());
    }
  });

  server.on('connection', (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const proxy = {
    url: `http://127.0.0.1:${server.address().port}`,
    target,
    /** From now on, this fault applies to the requests whose path matches, and to no others. */
    fail: (paths, fault) => void (faultFor = (path) => (paths.test(path) ? fault : 'none')),
    /** WebSockets still open, but nothing crosses them until the proxy is mended. */
    pause: () => void (held ??= []),
    mend() {
      faultFor = () => 'none';
      for (const write of held ?? []) write();
      held = undefined;
    },
    nextSocket: () => once(server, 'upgrade'),
    dropConnections: () => sockets.forEach((socket) => socket.destroy()),
    close() {
      server.close();
      proxy.dropConnections();
    },
  };
  return proxy;
}
