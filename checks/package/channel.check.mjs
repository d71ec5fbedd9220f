/** Channels between Node and each of Bun, Deno and workerd, with that host as the server and as the client. */
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import {
  BURST_BYTES,
  ECHOED,
  countBytes,
  echo,
  echoJob,
  sendBurst,
} from '../../support/channel/jobs.mjs';
import { CONTEXT, RECIPES } from '../../support/channel/recipes.mjs';
import { listen, start } from '../../support/channel/servers.mjs';
import { load } from '../../support/library.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { app, work, write } from './support/project.mjs';
import { bun, deno } from './support/runtimes.mjs';
import { serveWorker } from './support/workerd.mjs';

const { accept, connect } = load('ringkex/channel');
const { publicKey: serverKey, privateKey: key } = load('ringkex').xwing.generateKeyPair();

const PRELUDE = `
  import { xwing } from 'ringkex';
  import { accept, connect } from 'ringkex/channel';
  const key = xwing.importPrivateKey(Uint8Array.of(${key.toBytes()}));`;

/** An expression that runs the job against the server at `url`. */
const clientOf = (url) =>
  `await connect(new WebSocket('${url}'), { serverKey: key.publicKey }).then(${echoJob})`;

const echoServer = (context) => listen(context, (socket) => echo(accept(socket, { key })));
const dial = (port) => connect(LOOPBACK.ws.dial(port), { serverKey, context: CONTEXT });

/** Starts a program in the app, and resolves to the JSON of the first line that it prints. */
async function firstLine(context, { program, args, env }, name, source) {
  write(app, { [name]: PRELUDE + source });
  return JSON.parse(await start(context, program, [...args, name], { cwd: app, env }).nextLine());
}

const DENO_SERVER = `
  const onListen = ({ port }) => console.log(String(port));
  Deno.serve({ hostname: '127.0.0.1', port: 0, onListen }, (request) => {
    const { socket, response } = Deno.upgradeWebSocket(request);
    serve(socket);
    return response;
  });`;

describe.for([
  ['Bun', bun, RECIPES.bun],
  ['Deno', (context) => deno(context, '--allow-net=127.0.0.1'), DENO_SERVER],
])('%s', ([name, host, server]) => {
  test('is a server', async (context) => {
    const source = `${RECIPES.serve}\n${server}`;
    const port = await firstLine(context, host(context), `${name}-server.js`, source);
    expect(await echoJob(await dial(port))).toEqual(ECHOED);
  });

  test('loses nothing of a burst to a client that is slow to read', async (context) => {
    const source = `
      const serve = (socket) => (${sendBurst})(accept(socket, { key }));
      ${server}`;
    const port = await firstLine(context, host(context), `${name}-burst.js`, source);
    const socket = LOOPBACK.ws.dial(port);
    const channel = await connect(socket, { serverKey });
    socket.pause();
    await setTimeout(500);
    socket.resume();
    expect(await countBytes(channel)).toBe(BURST_BYTES);
  });

  test('is a client', async (context) => {
    const { url, results } = await echoServer(context);
    const source = `console.log(JSON.stringify(${clientOf(url)}));`;
    expect(await firstLine(context, host(context), `${name}-client.js`, source)).toEqual(ECHOED);
    expect(await results[0]).toBe('closed');
  });
});

test('workerd is a server and a client', async (context) => {
  const peer = await echoServer(context);
  const contents = `${PRELUDE}
    ${RECIPES.serve}
    export default { async fetch(request) {
      if (!request.headers.has('upgrade')) return Response.json(${clientOf(peer.url)});
      const [webSocket, socket] = Object.values(new WebSocketPair());
      socket.accept();
      serve(socket);
      return new Response(null, { status: 101, webSocket });
    } };`;
  const cwd = join(work, 'workerd-channel');
  await build({
    stdin: { contents, resolveDir: app },
    outfile: join(cwd, 'worker.js'),
    bundle: true,
    format: 'esm',
    conditions: ['workerd'],
    loader: { '.wasm': 'copy' },
  });
  const port = await serveWorker(context, cwd, peer.port);
  expect(await echoJob(await dial(port))).toEqual(ECHOED);
  expect(await (await fetch(`http://127.0.0.1:${port}`)).json()).toEqual(ECHOED);
  expect(await peer.results[0]).toBe('closed');
});
