/** The recipe for a bundled function: its commands as typed, and its handler called as Lambda would. */
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { load } from '../../support/library.mjs';
import {
  ADDON,
  app,
  copyOfApp,
  needAddon,
  script,
  work,
  write,
} from '../package/support/project.mjs';
import { recipe, section } from './support/recipes.mjs';

const HEADING = 'A bundled Lambda';
const commands = [...section(HEADING).matchAll(/^```sh\n([^]*?)^```/gm)].map(([, text]) => text);

test.for([
  ['wasm', commands[0]],
  ['native', commands[1]],
])('the function runs on %s', async ([backend, command], context) => {
  if (backend === 'native') needAddon(context);
  const source = write(copyOfApp(`lambda-${backend}`), recipe(HEADING));
  const PATH = `${fromRoot('node_modules/.bin')}:${process.env.PATH}`;
  await capture('sh', ['-ec', command], { cwd: source, env: { ...process.env, PATH } });
  const cwd = join(work, `deployed-${backend}`);
  renameSync(join(source, 'out'), cwd);

  const { publicKey, privateKey } = load('ringkex').xwing.generateKeyPair();
  const sealed = await load('ringkex/hpke').seal(publicKey, Buffer.from('hello'));
  const SERVER_KEY = load('ringkex/keys').exportPrivateKey(privateKey, 'pem');
  const call = `import { handler } from './index.mjs';
    console.log(JSON.stringify(await handler({ body: '${Buffer.from(sealed).toString('base64')}' })));`;
  const result = await script(call, { cwd, env: { SERVER_KEY, RINGKEX_BACKEND: backend } });
  expect(result).toEqual({ statusCode: 200, body: 'hello' });
});

test.for(['main.js', 'main.cjs'])(
  '@vercel/nft gathers the files of every backend for %s',
  async (main, context) => {
    needAddon(context);
    const { nodeFileTrace } = await import('next/dist/compiled/@vercel/nft/index.js').then(
      (nft) => nft.default,
    );
    const { fileList } = await nodeFileTrace([join(app, main)], { base: app });
    const code = ['wasm', 'js-module'].map((kind) => `dist/node/code/xwing.${kind}.cjs`);
    for (const file of [ADDON, ADDON.replace(/node$/, 'json'), ...code]) {
      expect([...fileList]).toContain(`node_modules/ringkex/${file}`);
    }
  },
);
