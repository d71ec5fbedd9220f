/** Production builds of Next.js, served on loopback. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { load } from '../../support/library.mjs';
import { needAddon, userEnvironment, work } from '../package/support/project.mjs';
import { verify } from '../package/support/verify.mjs';
import { NO_TELEMETRY, project, recipe, runTool } from './support/recipes.mjs';

const NEXT = 'node_modules/next/dist/bin/next';
const { 'next.config.mjs': config, ...routes } = recipe('Next.js');

/** Next.js bundles instrumentation.js apart, so the routes get a key from another copy. */
const FILES = {
  ...routes,
  'instrumentation.js': `export async function register() {
    if (process.env.NEXT_RUNTIME !== 'nodejs') return;
    globalThis.firstCopy = await import('ringkex');
    globalThis.serverKey = (await import('ringkex/keys')).importPrivateKey(process.env.SERVER_KEY);
  }`,
  'app/copies/route.js': `import { RingkexError, backend } from 'ringkex';
    export async function POST() {
      const { firstCopy } = globalThis;
      const error = await firstCopy.init(1).catch((error) => error);
      const copies = new Set([RingkexError, firstCopy.RingkexError]).size;
      return Response.json({ backend: backend(), copies, known: error instanceof RingkexError });
    }`,
};
const EDGE = {
  'app/edge/route.js': `import * as api from '../../api.js';
    import { job } from '../../job.js';
    export const runtime = 'edge';
    export const POST = async () => Response.json(await job(api));`,
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts the server, and has it open a message to its key. Resolves to a way to post to it. */
async function serve(context, args, cwd) {
  const { privateKey } = load('ringkex').xwing.generateKeyPair();
  const SERVER_KEY = load('ringkex/keys').exportPrivateKey(privateKey, 'pem');
  const PORT = await freePort();
  const env = userEnvironment({ ...NO_TELEMETRY, SERVER_KEY, PORT, HOSTNAME: '127.0.0.1' });
  const child = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'ignore', 'inherit'] });
  context.onTestFinished(() => child.kill());

  const origin = `http://127.0.0.1:${PORT}`;
  let response;
  while (!response && child.exitCode === null) {
    response = await fetch(`${origin}/inbox`).catch(() => setTimeout(200));
  }
  const post = async (path, body) => (await fetch(origin + path, { method: 'POST', body })).json();
  const publicKey = load('ringkex').xwing.importPublicKey(await response.arrayBuffer());
  const sealed = await load('ringkex/hpke').seal(publicKey, Buffer.from('hello'));
  expect(await post('/inbox', sealed)).toEqual({ received: 'hello' });
  return post;
}

test.for(['turbopack', 'webpack'])(
  'with %s and no setting, keys and errors cross copies, and an edge route runs',
  async (bundler, context) => {
    const cwd = project(`next-${bundler}`, { ...FILES, ...EDGE });
    const output = await runTool(context, [NEXT, 'build', `--${bundler}`], cwd);
    expect(output).not.toContain('node_modules/ringkex');
    const post = await serve(context, [NEXT, 'start', '--hostname', '127.0.0.1'], cwd);
    expect(await post('/copies')).toEqual({ backend: 'wasm', copies: 2, known: true });
    await verify(await post('/edge'), 'wasm');
  },
);

test("with the recipe's setting, a standalone server has the addon", async (context) => {
  needAddon(context);
  const cwd = project('next-external', {
    ...FILES,
    'recipe.mjs': config,
    'next.config.mjs': `import config from './recipe.mjs';
      export default { ...config, output: 'standalone' };`,
  });
  await runTool(context, [NEXT, 'build'], cwd);
  const moved = join(work, 'next-standalone');
  renameSync(join(cwd, '.next/standalone'), moved);
  const post = await serve(context, ['server.js'], moved);
  expect(await post('/copies')).toMatchObject({ backend: 'native', known: true });
  // The code of the other backends must have been deployed too.
  const onWasm = await serve(context, ['--no-addons', 'server.js'], moved);
  expect(await onWasm('/copies')).toMatchObject({ backend: 'wasm' });
});
