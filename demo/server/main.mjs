/** Reads the options, loads the key, and listens on loopback in one process or several. */
import cluster from 'node:cluster';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { backend } from 'ringkex';
import { answerChat } from '../protocol/chat.mjs';
import { answerUpload } from '../protocol/upload-server.mjs';
import { serveRoutes } from './http.mjs';
import { loadOrCreateKey } from './key-file.mjs';
import { createRoutes } from './routes.mjs';
import { serveSockets } from './sockets.mjs';

const USAGE = 'Usage: npm run demo -- [--port 8203] [--workers 1] [--key FILE] [--page FOLDER]';
const HOST = '127.0.0.1';
const USUAL_PORT = 8203;

/** @type {(path: string) => string} */
const nearby = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @type {(name: string, text: string, min: number, max: number) => number} */
function integer(name, text, min, max) {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new Error(`--${name} must be a whole number from ${min} to ${max}, got "${text}"`);
}

async function main() {
  const { values } = parseArgs({
    options: {
      port: { type: 'string' },
      workers: { type: 'string', default: '1' },
      key: { type: 'string', default: nearby('../server-key.pem') },
      page: { type: 'string', default: nearby('../../build/demo') },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const port = integer('port', values.port ?? `${USUAL_PORT}`, 0, 65535);
  const workers = integer('workers', values.workers, 1, 256);
  const privateKey = await loadOrCreateKey(values.key);

  /** @type {(address: { port: number }) => void} */
  const announce = ({ port }) =>
    console.log(`ringkex demo: http://${HOST}:${port}/ (server backend: ${backend()})`);

  // Requests share nothing but the key file, so any worker can answer any of them.
  if (workers > 1 && cluster.isPrimary) {
    cluster.setupPrimary({ exec: nearby('main.mjs') });
    let listening = 0;
    cluster.on('listening', (_, address) => ++listening === workers && announce(address));
    cluster.on('exit', () => process.exit(1)); // Restarting is for a process manager.
    for (let i = 0; i < workers; i++) cluster.fork();
    return;
  }

  const server = serveRoutes(createRoutes(privateKey, values.page));
  serveSockets(
    server,
    new Map([
      ['/channel', (socket) => answerChat(socket, privateKey)],
      ['/upload', (socket) => answerUpload(socket, privateKey)],
    ]),
  );
  await once(server.listen(port, HOST), 'listening').catch((error) => {
    if (error.code !== 'EADDRINUSE' || values.port) throw error;
    return once(server.listen(0, HOST), 'listening');
  });
  if (cluster.isPrimary) announce(/** @type {{ port: number }} */ (server.address()));
}

await main().catch((error) => {
  console.error(
    error.code?.startsWith('ERR_PARSE_ARGS') ? `${error.message}\n${USAGE}` : error.message,
  );
  process.exit(1);
});
