/** The chat over TCP. It keeps its key in the current folder. */
import { createServer } from 'node:net';
import { join } from './room.mjs';

const server = createServer(join);

server.listen(Number(process.env.PORT ?? 8081), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Listening on 127.0.0.1:${port}`);
});
