/** Hosts in which the backend that seems best at first is not: a snapshot, and a cap on addresses. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { capture, root } from '../../tools/lib/project.mjs';
import { bundle } from '../../support/bundle.mjs';
import { createApp } from '../../support/app.mjs';
import { findNode26, need } from '../../support/needs.mjs';

const environment = (backend = '') => ({ ...process.env, RINGKEX_BACKEND: backend });

describe('a startup snapshot', () => {
  const program = (start) => `
    const api = { ...require('ringkex'), ...require('ringkex/research') };
    const { createRing } = require('ringkex/poly');
    const { encapsulateWith, generateKeyPairWith } = require('ringkex/testing');
    ${start};
    const held = ['xwing', 'mlkem768', 'newhope', 'nttru'].map((name) => {
      const seed = new Uint8Array(api[name].sizes.privateKey || 64).fill(7);
      return [api[name], generateKeyPairWith(api[name], seed)];
    });
    const options = { n: 256, q: 3329, modulo: 'x^n+1' };
    const [a, b] = [3, 5].map((step) => Uint32Array.from({ length: 256 }, (_, i) => i * step));
    const ring = createRing(options);
    const [prepared, product] = [ring.prepare(b), ring.multiply(a, b).join()];

    require('v8').startupSnapshot.setDeserializeMainFunction(() => {
      const agreed = held.map(([kem, { publicKey, privateKey }]) => {
        const coins = new Uint8Array(kem === api.xwing ? 64 : 32);
        const { ciphertext, sharedSecret } = encapsulateWith(kem, publicKey, coins);
        return kem.decapsulate(privateKey, ciphertext).join() === sharedSecret.join();
      });
      const later = createRing(options);
      const products = [ring.multiply(a, prepared), later.multiply(a, later.prepare(b))];
      try {
        products.push(later.multiply(a, prepared));
      } catch (error) {
        if (error.code !== 'INVALID_PARAMETER') throw error;
      }
      const right = agreed.every(Boolean) && products.every((each) => each.join() === product);
      console.log(api.backend(), later.plan.lanes > 1 ? 'vectors' : 'words', right);
    });`;

  /** Resolves to a function that starts the snapshot with a value of RINGKEX_BACKEND. */
  async function snapshotOf(context, node, start = '') {
    const cwd = createApp(context);
    const { text } = await bundle(program(start), root, { platform: 'node' });
    writeFileSync(join(cwd, 'main.js'), text);
    const blob = ['--snapshot-blob', 'main.blob'];
    await capture(node, [...blob, '--build-snapshot', 'main.js'], { cwd, env: environment() });
    return async (backend) =>
      (await capture(node, blob, { cwd, env: environment(backend) })).trim();
  }

  test.for(['this Node', 'Node 26'])(
    'chooses again when %s restores it, and what it holds still works',
    async (name, context) => {
      const node = name === 'Node 26' ? need(context, findNode26(), name) : process.execPath;
      const restore = await snapshotOf(context, node);
      expect(await restore()).toBe('wasm vectors true');
      expect(await restore('js')).toBe('js words true');
      await expect(restore('native')).rejects.toThrow(/the native backend will not load/);
    },
  );

  test('keeps a backend that the program asked for', async (context) => {
    const restore = await snapshotOf(context, process.execPath, "api.init({ backend: 'js' })");
    expect(await restore()).toBe('js words true');
  });
});

test.for([
  ['by itself', ''],
  ['after WASM was refused', "await init({ backend: 'wasm' }).catch(() => init());"],
])('with too few addresses for a WASM memory, a backend works %s', async ([, start], context) => {
  if (process.platform !== 'linux') context.skip('ulimit -v is for Linux');
  const text = `import { backend, init, xwing } from 'ringkex'; ${start}
    const { publicKey, privateKey } = xwing.generateKeyPair();
    const { ciphertext, sharedSecret } = xwing.encapsulate(publicKey);
    console.log(xwing.decapsulate(privateKey, ciphertext).join() === sharedSecret.join());`;
  const node = [process.execPath, '--no-addons', '--input-type=module', '-e', text];
  const limited = ['-c', 'ulimit -v 4000000 && exec "$@"', 'sh', ...node];
  expect(await capture('sh', limited, { env: environment() })).toBe('true\n');
});
