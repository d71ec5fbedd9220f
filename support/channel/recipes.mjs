/** The code of docs/channel.md, as it stands there. */
import { readFileSync } from 'node:fs';
import { fromRoot } from '../../tools/lib/project.mjs';

function blocksUnder(heading) {
  const sections = readFileSync(fromRoot('docs/channel.md'), 'utf8').split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/^```js\n([^]*?)^```/gm)].map(([, code]) => code);
}

const [client, server] = blocksUnder('Connect a page to a server');
const [sender, receiver] = blocksUnder('Transfer a file');
const [reconnect] = blocksUnder('Reconnect');
const [bun] = blocksUnder('Serve with Bun');

/** The servers get any free port on loopback, and print it. */
export const RECIPES = {
  client,
  sender,
  receiver,
  reconnect,
  /** The first server's function `serve`, for any host. It needs `accept` and `key`. */
  serve: server.match(/^async function serve[^]*?^}/m)[0],
  server: server.replace(
    /new WebSocketServer\({ port: 8080(.*);/,
    `const server = new WebSocketServer({ host: '127.0.0.1', port: 0$1;
    server.on('listening', () => console.log(server.address().port));`,
  ),
  bun: `${bun.replace(/Bun\.serve\({\s+port: 8080/, "const server = Bun.serve({ hostname: '127.0.0.1', port: 0")}
    console.log(String(server.port));`,
};

/** The `context` of the first client and server. */
export const CONTEXT = 'my app 1';
