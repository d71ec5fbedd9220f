/** All that the server answers over HTTP. It keeps nothing from one request to the next. */
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { backend, RingkexError } from 'ringkex';
import { exportPublicKey } from 'ringkex/keys';
import { answerExchange, SCHEMES } from '../protocol/exchange.mjs';
import { answerRequest } from '../protocol/messages.mjs';
import { refusal } from './http.mjs';

/** @typedef {import('./http.mjs').Reply} Reply */
/** @typedef {import('./http.mjs').Route} Route */

const FILE_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
]);

/** The errors that a client's bytes can cause. Any other is the server's own fault. */
const BAD_INPUT = ['INVALID_LENGTH', 'INVALID_KEY', 'DECRYPTION_FAILED'];

/** @type {(reply: Reply) => Route} */
const get = (reply) => ({ method: 'GET', answer: () => reply });

/** @type {(answer: (body: Buffer) => Promise<Reply>) => Route} */
const post = (answer) => ({
  method: 'POST',
  answer: (body) =>
    answer(body).catch((error) => {
      if (!(error instanceof RingkexError && BAD_INPUT.includes(error.code))) throw error;
      return refusal(400, `${error.code}: ${error.message}`); // It never holds secret bytes.
    }),
});

/**
 * @param {import('ringkex').PrivateKey} privateKey
 * @param {string} pageFolder
 */
export function createRoutes(privateKey, pageFolder) {
  /** @type {Map<string, Route>} */
  const routes = new Map();

  // Files are read once, here, so no path from a request ever reaches the file system.
  for (const name of readdirSync(pageFolder)) {
    const type = FILE_TYPES.get(extname(name));
    if (!type) continue;
    const route = get({ type, body: readFileSync(join(pageFolder, name)) });
    routes.set(`/${name}`, route);
    if (name === 'index.html') routes.set('/', route);
  }

  const about = {
    backend: backend(),
    arch: process.arch,
    publicKey: exportPublicKey(privateKey.publicKey, 'pem'),
  };
  routes.set('/server.json', get({ type: 'application/json', body: JSON.stringify(about) }));

  for (const kem of SCHEMES) {
    const exchange = post(async (publicKey) => {
      const { ciphertext, fingerprint, milliseconds } = await answerExchange(kem, publicKey);
      // Both headers are for the page to display. A real service sends neither.
      const headers = {
        'secret-fingerprint': fingerprint,
        'server-timing': `encapsulate;dur=${milliseconds.toFixed(4)}`,
      };
      return { body: ciphertext, headers };
    });
    routes.set(`/exchange/${kem.name}`, exchange);
  }

  const message = post(async (request) => ({ body: await answerRequest(privateKey, request) }));
  routes.set('/message', message);

  return routes;
}
