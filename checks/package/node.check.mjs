/** The installed package in Node. */
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ENTRIES, FALLBACKS } from '../../tools/lib/entries.mjs';
import { findProgram } from '../../tools/lib/project.mjs';
import { findNode26, need } from '../../support/needs.mjs';
import {
  ADDON,
  app,
  copyOfApp,
  execute,
  needAddon,
  node,
  outputOf,
  script,
  tool,
  write,
} from './support/project.mjs';
import { verify } from './support/verify.mjs';

const NODES = {
  [`Node ${parseInt(process.versions.node)}`]: process.execPath,
  'Node 26': findNode26(),
};

describe.for(Object.keys(NODES))('%s', (name) => {
  const run = (context, args, options) => outputOf(need(context, NODES[name], name), args, options);

  test('import', async (context) => {
    needAddon(context);
    await verify(await run(context, ['main.js']), 'native');
  });

  test('require, without require(esm)', async (context) => {
    needAddon(context);
    const flag = '--no-experimental-require-module';
    const flags = process.allowedNodeEnvironmentFlags.has(flag) ? [flag] : [];
    await verify(await run(context, [...flags, 'main.cjs']), 'native');
  });

  test('--jitless keeps the addon', async (context) => {
    needAddon(context);
    await verify(await run(context, ['--jitless', 'main.js'], { noisy: true }), 'native');
  });

  test.for(['--liftoff-only', '--no-liftoff'])('WASM with no AVX, %s', async (tier, context) => {
    await verify(await run(context, ['--no-addons', '--no-enable-avx', tier, 'main.js']), 'wasm');
  });

  test('with no SSE4.1, so no WASM SIMD, falls to JavaScript', async (context) => {
    await verify(await run(context, ['--no-addons', '--no-enable-sse4-1', 'main.js']), 'js');
  });

  test('--jitless with no addon falls to JavaScript', async (context) => {
    const args = ['--jitless', '--no-addons', 'main.js'];
    await verify(await run(context, args, { noisy: true }), 'js');
  });
});

test('a worker thread, beside the main one', async (context) => {
  needAddon(context);
  write(app, {
    'thread.js': `import { parentPort } from 'node:worker_threads';
      import './page.js';
      parentPort.postMessage(await globalThis.result);`,
    'threads.js': `import { once } from 'node:events';
      import { Worker } from 'node:worker_threads';
      import './page.js';
      const [report] = await once(new Worker('./thread.js'), 'message');
      console.log(JSON.stringify([report, await globalThis.result]));`,
  });
  for (const report of await node(['threads.js'])) await verify(report, 'native');
});

test('keys and errors pass between entry points, and between import and require', async () => {
  const result = await script(`
    import { createRequire } from 'node:module';
    import * as imported from 'ringkex';
    import { seal } from 'ringkex/hpke';
    const require = createRequire(process.cwd() + '/');
    await require('ringkex').init({ backend: 'wasm' });
    const { publicKey, privateKey } = imported.xwing.generateKeyPair();
    const keys = require('ringkex/keys');
    const again = keys.importPrivateKey(keys.exportPrivateKey(privateKey, 'pem'));
    const opened = await require('ringkex/hpke').open(again, await seal(publicKey, Uint8Array.of(7)));
    const error = await require('ringkex/hpke').seal(1).catch((error) => error);
    console.log(JSON.stringify([require('ringkex').backend(), ...opened, error instanceof imported.RingkexError]));`);
  expect(result).toEqual(['wasm', 7, true]);
});

describe('falls to WASM in silence', () => {
  const DAMAGE = {
    missing: (path) => rmSync(path),
    empty: (path) => writeFileSync(path, ''),
    'cut short': (path, file) => writeFileSync(path, file.subarray(0, 8192)),
    'for another CPU': (path) => cpSync(path.replace('x64', 'arm64'), path),
  };
  test.for(Object.keys(DAMAGE))('if the addon is %s', async (how, context) => {
    needAddon(context);
    const cwd = copyOfApp(`addon ${how}`);
    const path = join(cwd, 'node_modules/ringkex', ADDON);
    DAMAGE[how](path, readFileSync(path));
    await verify(await node(['main.js'], { cwd }), 'wasm');
  });

  test.for([
    ['platform', 'darwin'],
    ['arch', 'riscv64'],
  ])('if process.%s is %s', async ([key, value]) => {
    const text = `Object.defineProperty(process, '${key}', { value: '${value}' });
      await import('./main.js');`;
    await verify(await script(text), 'wasm');
  });

  test("under Node's permission model", async (context) => {
    const args = ['--permission', `--allow-fs-read=${app}`, 'main.js'];
    await verify(await outputOf(need(context, findNode26(), 'Node 26'), args), 'wasm');
  });
});

describe('an emulated CPU', () => {
  const emulate = (context, cpu, args) => {
    needAddon(context);
    const qemu = need(context, findProgram('qemu-x86_64'), 'qemu-x86_64');
    // qemu warns of features that it does not emulate.
    return outputOf(qemu, ['-cpu', cpu, process.execPath, ...args], { noisy: true });
  };

  test('without AVX (Nehalem) runs on WASM', async (context) => {
    await verify(await emulate(context, 'Nehalem', ['main.js']), 'wasm');
  });

  test('with AVX2 but not AES-NI runs on the addon, and NTTRU gives its digest', async (context) => {
    const cpu = 'Haswell,-aes,-pclmulqdq';
    await verify(await emulate(context, cpu, ['main.js']), 'native');

    const accumulated = (file) => new URL(`../../support/accumulated/${file}`, import.meta.url);
    const text = `import { ours } from '${accumulated('ours.mjs')}';
      import { digestOf } from '${accumulated('work.mjs')}';
      process.env.RINGKEX_BACKEND = 'native';
      console.log(JSON.stringify(await digestOf('NTTRU exchanges', ours)));`;
    const digests = JSON.parse(readFileSync(accumulated('digests.json'), 'utf8'));
    const digest = await emulate(context, cpu, ['--input-type=module', '-e', text]);
    expect(digest).toBe(digests['NTTRU exchanges']);
  });

  test('with AVX but not AVX2 (Sandy Bridge) refuses the addon', async (context) => {
    const text = `require('ringkex').init({ backend: 'native' })
      .catch(({ message }) => console.log(JSON.stringify(message)));`;
    expect(await emulate(context, 'SandyBridge', ['-e', text])).toContain('lacks AVX2');
  });
});

test.for(['node', 'jsdom'])(
  'Jest with no transform, in its %s environment',
  async (environment) => {
    const testEnvironment = environment === 'node' ? 'node' : tool('jest-environment-jsdom');
    const cwd = write(join(app, `jest-${environment}`), {
      'package.json': JSON.stringify({ jest: { transform: {}, testEnvironment } }),
      'job.test.js': `test('the job', async () => {
      const report = await require('../job.cjs').job(require('../api.cjs'));
      require('node:fs').writeFileSync('report.json', JSON.stringify(report));
    });`,
    });
    const args = [
      tool('jest/bin/jest.js'),
      '--runInBand',
      '--no-watchman',
      '--cacheDirectory=cache',
    ];
    const { status, stderr } = await execute(process.execPath, args, { cwd });
    expect(status, stderr).toBe(0);
    const best = await script(
      `import { backend } from 'ringkex'; console.log('"' + backend() + '"');`,
    );
    await verify(JSON.parse(readFileSync(join(cwd, 'report.json'))), best);
  },
);

describe.for(['Node', 'bundlers'])('importing the build for %s', (build) => {
  test('adds no listener, global, output or compilation', async () => {
    const folder = build === 'Node' ? 'ringkex/' : './node_modules/ringkex/dist/esm/entry/';
    const entries = [...ENTRIES, ...FALLBACKS].filter((name) => name !== 'index');
    const names = entries.map((name) => folder + name + (build === 'Node' ? '' : '.js'));
    const { before, after, touched } = await script(`
      await import('./job.cjs'); // Node's own loader compiles WASM for the first CommonJS file.
      const touched = [];
      process.dlopen = () => touched.push('dlopen');
      globalThis.WebAssembly = new Proxy(WebAssembly, { get: (_, key) => touched.push(key) });
      const state = () => ({
        globals: Reflect.ownKeys(globalThis).map(String),
        listeners: process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
        timers: process.getActiveResourcesInfo().filter((kind) => /Timeout|Immediate/.test(kind)),
      });
      const before = state();
      for (const name of ${JSON.stringify(names)}) await import(name);
      console.log(JSON.stringify({ before, after: state(), touched }));`);
    expect(after).toEqual(before);
    expect(touched).toEqual([]);
  });
});

test.for([
  ['native', []],
  ['wasm', ['mlkem.wasm.cjs']],
  ['js', ['mlkem.js-module.cjs']],
])(
  'ML-KEM on %s parses the code of no other module or backend',
  async ([backend, expected], context) => {
    if (backend === 'native') needAddon(context);
    const text = `require('ringkex').mlkem768.generateKeyPair();
    console.log(JSON.stringify(Object.keys(require.cache)));`;
    const files = await node(['--input-type=commonjs', '-e', text], {
      env: { RINGKEX_BACKEND: backend },
    });
    expect(files.flatMap((file) => file.split('/dist/node/code/')[1] ?? [])).toEqual(expected);
    for (const file of files)
      expect(readFileSync(file, 'utf8')).not.toMatch(/polyCore|researchCore/);
  },
);

describe.for(['native', 'wasm', 'js'])('on %s', (backend) => {
  const on = (context, text) => {
    if (backend === 'native') needAddon(context);
    return script(text, { env: { RINGKEX_BACKEND: backend } });
  };

  test('a Buffer at an odd offset and an array from another realm are accepted', async (context) => {
    const secrets = await on(
      context,
      `
      import { runInNewContext } from 'node:vm';
      import { xwing } from 'ringkex';
      const odd = (bytes) => Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
      const foreign = (bytes) => runInNewContext('Uint8Array').from(bytes);
      const { publicKey, privateKey } = xwing.generateKeyPair();
      console.log(JSON.stringify([odd, foreign, (bytes) => foreign(bytes).buffer].map((form) => {
        const { ciphertext, sharedSecret } = xwing.encapsulate(form(publicKey.toBytes()));
        const key = xwing.importPrivateKey(form(privateKey.toBytes()));
        return [[...sharedSecret], [...xwing.decapsulate(key, form(ciphertext))]];
      })));`,
    );
    expect(secrets).toHaveLength(3);
    for (const [sent, received] of secrets) expect(received).toEqual(sent);
  });

  test('a large product harms no held key, ring or result', async (context) => {
    const { before, after, top } = await on(
      context,
      `
      import { xwing } from 'ringkex';
      import { createRing } from 'ringkex/poly';
      const { publicKey, privateKey } = xwing.generateKeyPair();
      const { ciphertext } = xwing.encapsulate(publicKey);
      const ring = createRing({ n: 256, q: 3329, modulo: 'x^n+1' });
      const prepared = ring.prepare([1, 2, 3]);
      const result = ring.multiply(prepared, [4, 5]);
      const state = () =>
        [result, ring.multiply(prepared, [4, 5]), xwing.decapsulate(privateKey, ciphertext)].map((x) => [...x]);
      const before = state();
      const ones = new Uint32Array(2 ** 17).fill(1);
      const top = createRing({ n: 2 ** 17, q: 998244353, modulo: 'x^n+1' }).multiply(ones, ones).at(-1);
      console.log(JSON.stringify({ before, after: state(), top }));`,
    );
    expect(before[0].slice(0, 5)).toEqual([4, 13, 22, 15, 0]);
    expect(after).toEqual(before);
    expect(top).toBe(2 ** 17);
  });
});
