/** Encapsulates to the public key that is posted to /<algorithm>. The demo has a fuller server. */
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { RingkexError, backend } from 'ringkex';
import { KEMS, fingerprint, time } from './shared.mjs';

const server = createServer(async (request, response) => {
  const kem = KEMS.find(({ name }) => request.url === `/${name}`);
  try {
    if (!kem || request.headers['content-length'] !== String(kem.sizes.publicKey)) {
      response.writeHead(400, { connection: 'close' }).end('expected a public key');
      return;
    }
    const publicKey = await buffer(request);
    const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
    response.setHeader('fingerprint', fingerprint(sharedSecret));
    response.setHeader('time', encodeURIComponent(time(() => kem.encapsulate(publicKey))));
    response.end(ciphertext);
  } catch (error) {
    response.writeHead(400).end(error instanceof RingkexError ? error.message : 'bad request');
  }
});

server.listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  process.send?.({ port, backend: backend() });
});
process.on('disconnect', () => process.exit());
