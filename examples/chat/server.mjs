/** The chat over WebSockets, and its page. It needs `npm install ws`, and keeps its key in the current folder. */
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { join } from './room.mjs';

const library = new URL('dist/ringkex.min.js', import.meta.resolve('ringkex/package.json'));
const FILES = new Map([
  ['/', { type: 'text/html', body: readFileSync(new URL('index.html', import.meta.url)) }],
  [
    '/page.js',
    { type: 'text/javascript', body: readFileSync(new URL('page.js', import.meta.url)) },
  ],
  ['/ringkex.js', { type: 'text/javascript', body: readFileSync(library) }],
  ['/chat.pub.pem', { type: 'text/plain', body: readFileSync('chat.pub.pem') }],
]);

// Beyond loopback, serve these over HTTPS: whoever can change the page can change its key.
const server = createServer((request, response) => {
  const file = FILES.get(request.url ?? '');
  if (file) response.writeHead(200, { 'content-type': file.type }).end(file.body);
  else response.writeHead(404).end();
});

// No frame of a channel is longer. By default, ws would buffer 100 MiB for anyone.
new WebSocketServer({ server, maxPayload: 65535 }).on('connection', (socket) => {
  join(socket, () => socket.terminate());
});

server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Open http://127.0.0.1:${port}`);
});
