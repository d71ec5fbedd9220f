/** Answers sealed requests over plain HTTP, and serves the page that sends them. */
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { RingkexError, xwing } from 'ringkex';
import { openRequest } from 'ringkex/hpke';
import { exportPublicKey } from 'ringkex/keys';

const MAX_BODY_BYTES = 16_384;
const HOUR_MS = 3_600_000;

// Each key is published for an hour and accepted for one more. Then it is destroyed, so a later
// theft opens no old request. Servers that restart or share the load need key files instead.
let current = xwing.generateKeyPair().privateKey;
const keys = [current];
setInterval(() => {
  current = xwing.generateKeyPair().privateKey;
  keys.unshift(current);
  for (const expired of keys.splice(2)) expired.destroy();
}, HOUR_MS);

/** @typedef {{ status: number, type?: string, body?: string | Uint8Array }} Reply */

/** @type {(type: string, path: string, base?: string) => Reply} */
const file = (type, path, base = import.meta.url) => ({
  status: 200,
  type,
  body: readFileSync(new URL(path, base)),
});

// Beyond loopback, serve these and the key over HTTPS: whoever can change them can read the requests.
const files = new Map([
  ['/', file('text/html', 'index.html')],
  ['/page.js', file('text/javascript', 'page.js')],
  [
    '/ringkex.js',
    file('text/javascript', 'dist/ringkex.min.js', import.meta.resolve('ringkex/package.json')),
  ],
]);

/** @type {(request: import('node:http').IncomingMessage) => Promise<Reply>} */
async function answer(request) {
  if (request.url === '/server.pub.pem') {
    return { status: 200, type: 'text/plain', body: exportPublicKey(current.publicKey, 'pem') };
  }
  if (request.url !== '/shout') return files.get(request.url ?? '') ?? { status: 404 };

  // Node ends a body at its declared length.
  const length = request.headers['content-length'];
  if (length === undefined) return { status: 411 };
  if (Number(length) > MAX_BODY_BYTES) return { status: 413 };
  const sealed = await buffer(request);
  const { plaintext, sealResponse } = await openRequest(keys, sealed, { label: 'example shout 1' });

  // Anyone can replay a request. That is harmless here, since answering changes nothing.
  const text = new TextDecoder().decode(plaintext).toUpperCase();
  return { status: 200, body: await sealResponse(new TextEncoder().encode(text)) };
}

const server = createServer(async (request, response) => {
  const reply = await answer(request).catch((error) => {
    const isForged = error instanceof RingkexError && error.code === 'DECRYPTION_FAILED';
    if (isForged || !request.complete) return /** @type {Reply} */ ({ status: 400 });
    console.error(error);
    return /** @type {Reply} */ ({ status: 500 });
  });
  response.statusCode = reply.status;
  response.setHeader('content-type', reply.type ?? 'application/octet-stream');
  response.setHeader('cache-control', 'no-store');
  // Otherwise Node would read the rest of a body that was refused.
  if (reply.status !== 200) response.setHeader('connection', 'close');
  response.end(reply.body);
});

server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Open http://127.0.0.1:${port}`);
});
