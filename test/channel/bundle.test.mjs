/** The browser build of the channel: its modules, its fallback and its sentinels. */
import { createContext, runInContext } from 'node:vm';
import { expect, test } from 'vitest';
import { root } from '../../tools/lib/project.mjs';
import { bundle } from '../../support/bundle.mjs';
import { socketPair } from '../../support/sockets.mjs';

test('xwing with connect has two modules of the core', async () => {
  const source = "export { xwing } from 'ringkex'; export { connect } from 'ringkex/channel';";
  const { files } = await bundle(source, root, { minify: true, format: 'esm' });
  expect(files.flatMap((file) => file.match(/\w+(?=\.web\.js$)/) ?? [])).toEqual([
    'xwing',
    'noise',
  ]);
});

async function load(source, prepare) {
  const realm = createContext({ crypto, setTimeout, clearTimeout });
  prepare(realm);
  const { text } = await bundle(
    `export { mlkem512 as kem, backend } from 'ringkex'; ${source}`,
    root,
    { globalName: 'api' },
  );
  runInContext(text, realm);
  return realm.api;
}

test('with the fallback, bytes cross a channel with no WebAssembly or TextEncoder', async () => {
  const source =
    "import 'ringkex/fallback/mlkem'; import 'ringkex/fallback/channel'; export * from 'ringkex/channel';";
  const { kem, backend, accept, connect } = await load(source, (realm) =>
    runInContext('delete globalThis.WebAssembly', realm),
  );
  const { publicKey, privateKey } = kem.generateKeyPair();
  const ends = socketPair();
  const [near, far] = await Promise.all([
    connect(ends[0], { serverKey: publicKey }),
    accept(ends[1], { key: privateKey }),
  ]);
  await expect(near.send('text')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await near.send(Uint8Array.of(1, 2));
  expect([backend(), ...(await far.receive())]).toEqual(['js', 1, 2]);
});

test.for([
  ['rk_noise_start', 'ChaChaPoly'],
  ['rk_noise_step', 'ChaChaPoly'],
  ['rk_noise_chacha', 'ChaChaPoly'],
  ['rk_noise_aes', 'AESGCM'],
])('the sentinel notices within 32 calls if %s stops working', async ([symbol, cipher]) => {
  let broken = false;
  const { kem, createHandshake } = await load("export * from 'ringkex/noise';", (realm) => {
    const webAssembly = runInContext('WebAssembly', realm);
    const { Instance } = webAssembly;
    webAssembly.Instance = function (module) {
      const { exports } = new Instance(module);
      return {
        exports: { ...exports, [symbol]: (...raw) => (broken ? 0 : exports[symbol](...raw)) },
      };
    };
  });
  const [initiator, responder] = ['initiator', 'responder'].map((role) =>
    createHandshake({ pattern: 'pqNN', role, kem, cipher }),
  );
  responder.read(initiator.write());
  responder.write();
  const { encrypt } = responder.finish();
  const use = () => Array.from({ length: 32 }, () => encrypt(Uint8Array.of(1)));
  use();
  broken = true;
  expect(use).toThrow('miscompiled');
});
