/** Serves an example's page and its WebSockets. It needs `npm install ws`. */
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { exportPublicKey } from 'ringkex/keys';
import { WebSocketServer } from 'ws';

const library = new URL('dist/ringkex.min.js', import.meta.resolve('ringkex/package.json'));

/**
 * @param {URL} folder The folder with index.html and page.js.
 * @param {import('ringkex').PublicKey} serverKey
 * @param {(socket: import('ws').WebSocket) => void} onSocket
 */
export function serveSite(folder, serverKey, onSocket) {
  const files = new Map([
    ['/', { type: 'text/html', body: readFileSync(new URL('index.html', folder), 'utf8') }],
    [
      '/page.js',
      { type: 'text/javascript', body: readFileSync(new URL('page.js', folder), 'utf8') },
    ],
    ['/ringkex.js', { type: 'text/javascript', body: readFileSync(library, 'utf8') }],
    ['/server.pub.pem', { type: 'text/plain', body: exportPublicKey(serverKey, 'pem') }],
  ]);

  // Beyond loopback, serve these over HTTPS: whoever can change the page can change its key.
  const server = createServer((request, response) => {
    const file = files.get(request.url ?? '');
    if (file) response.writeHead(200, { 'content-type': file.type }).end(file.body);
    else response.writeHead(404).end();
  });

  // A channel sends no longer message. By default, ws would buffer 100 MiB for anyone.
  new WebSocketServer({ server, maxPayload: 65536 }).on('connection', onSocket);

  server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => {
    const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
    console.log(`Open http://127.0.0.1:${port}`);
  });
}
