/** A server bundled into one file, and moved away from node_modules. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { bundle } from '../../support/bundle.mjs';
import { need } from '../../support/needs.mjs';
import { SERVER_BUNDLE_LIMIT } from '../../support/sizes.mjs';
import { app, execute, node, tool, work, write } from './support/project.mjs';
import { verify } from './support/verify.mjs';

const require = createRequire(import.meta.url);

async function built(program, args, cwd, output) {
  const { status, stderr } = await execute(program, args, { cwd, env: { DO_NOT_TRACK: '1' } });
  expect([status, stderr]).toEqual([0, '']);
  return readFileSync(join(cwd, output), 'utf8');
}

const byEsbuild = (format) => async (cwd) =>
  (await bundle("import './server.js';", cwd, { platform: 'node', format, absWorkingDir: cwd }))
    .text;

function byBun(cwd, context, flags) {
  const bun = need(context, tool('@oven/bun-linux-x64/bin/bun'), 'Bun');
  const args = ['build', '--target=node', ...flags, '--outfile=out.js', 'server.js'];
  return built(bun, args, cwd, 'out.js');
}

/** The ending of each one's output, and how it bundles a folder's server.js. None minifies. */
const BUNDLERS = {
  'esbuild, as CommonJS': ['cjs', byEsbuild('cjs')],
  'esbuild, as an ES module': ['mjs', byEsbuild('esm')],
  webpack: [
    'cjs',
    async (cwd) => {
      const { compilation } = await promisify(require('webpack'))({
        ...{ context: cwd, entry: './server.js', output: { path: join(cwd, 'dist') } },
        ...{ mode: 'production', target: 'node', optimization: { minimize: false } },
      });
      expect([...compilation.errors, ...compilation.warnings].map(String)).toEqual([]);
      return readFileSync(join(cwd, 'dist/main.js'), 'utf8');
    },
  ],
  Vite: [
    'mjs',
    (cwd) => {
      write(cwd, { 'vite.config.js': 'export default { ssr: { noExternal: true } };' });
      const args = [tool('vite/bin/vite.js'), 'build', '--ssr', 'server.js'];
      return built(process.execPath, args, cwd, 'dist/server.js');
    },
  ],
  'Bun, with the module condition': [
    'mjs',
    (cwd, context) => byBun(cwd, context, ['--conditions=module']),
  ],
};

const EXCHANGE = `import { backend, xwing } from 'ringkex';
  const { publicKey, privateKey } = xwing.generateKeyPair();
  const { ciphertext, sharedSecret } = xwing.encapsulate(publicKey.toBytes());
  const agreed = xwing.decapsulate(privateKey, ciphertext).join() === sharedSecret.join();
  console.log(JSON.stringify([backend(), agreed]));`;

/** Resolves to the bundle's text, which names no path of this machine, and a way to run it. */
async function serverOf(context, [ending, build], source) {
  const name = `server${context.task.id}`;
  const text = await build(write(join(app, name), { 'server.js': source }), context);
  expect(text.includes(work)).toBe(false);
  const cwd = write(join(work, name), { [`server.${ending}`]: text });
  return {
    text,
    run: (flags, options) => node([...flags, `server.${ending}`], { cwd, ...options }),
  };
}

const HARDENED = ['--jitless', '--disallow-code-generation-from-strings'];

describe.for(Object.keys(BUNDLERS))('%s', (name) => {
  test('runs every entry point on WASM, and on js when told to', async (context) => {
    const { run } = await serverOf(context, BUNDLERS[name], "import '../main.js';");
    await verify(await run([]), 'wasm');
    await verify(await run([], { env: { RINGKEX_BACKEND: 'js' } }), 'js');
  });

  test('holds xwing alone within its limit, and still runs under --jitless', async (context) => {
    const { text, run } = await serverOf(context, BUNDLERS[name], EXCHANGE);
    expect(text.length).toBeLessThanOrEqual(SERVER_BUNDLE_LIMIT);
    expect(/mlkemGenerate|polyCore|researchCore/.exec(text)?.[0]).toBeUndefined();
    expect(await run([])).toEqual(['wasm', true]);
    expect(await run(HARDENED, { noisy: true })).toEqual(['js', true]);
  });
});

test('Bun, with no setting, bundles the build for Node, and no path with it', async (context) => {
  const { run } = await serverOf(context, ['mjs', (cwd) => byBun(cwd, context, [])], EXCHANGE);
  expect(await run([])).toEqual(['wasm', true]);
  expect(await run(HARDENED, { noisy: true })).toEqual(['js', true]);
});
