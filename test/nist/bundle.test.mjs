/** The curves are in no bundle that does not ask for them. */
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { root } from '../../tools/lib/project.mjs';
import { bundle } from '../../support/bundle.mjs';

const curveFiles = async (source) =>
  (await bundle(source, root, { format: 'esm' })).files.filter((file) => /\/nist\b/.test(file));

test('only the two hybrids, or their own fallback, bring in their module', async () => {
  const others = `import 'ringkex/fallback';
    export { xwing, mlkem768, init } from 'ringkex';
    export * from 'ringkex/keys';
    export * from 'ringkex/hpke';`;
  expect(await curveFiles(others)).toEqual([]);
  expect(await curveFiles("export { mlkem768p256 } from 'ringkex';")).not.toEqual([]);
});

/** All of 'ringkex' with these fallbacks, where there is no WebAssembly. */
async function withoutWasm(...fallbacks) {
  const imports = fallbacks.map((name) => `import 'ringkex/${name}';`).join('');
  const { text } = await bundle(`${imports} export * from 'ringkex';`, root, { globalName: 'api' });
  const api = runInNewContext(`delete globalThis.WebAssembly; ${text}; api`, { crypto });
  await api.init();
  return api;
}

test("init needs only 'ringkex/fallback', and a hybrid then names the import that it lacks", async () => {
  const { mlkem512, mlkem768p256 } = await withoutWasm('fallback');
  expect(mlkem512.generateKeyPair().publicKey.type).toBe('public');
  expect(() => mlkem768p256.generateKeyPair()).toThrow("add import 'ringkex/fallback/nist'");
});

test("a hybrid runs on 'ringkex/fallback/nist'", async () => {
  const { backend, mlkem768p256: kem } = await withoutWasm('fallback', 'fallback/nist');
  const { publicKey, privateKey } = kem.generateKeyPair();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
  expect([backend(), kem.decapsulate(privateKey, ciphertext)]).toEqual(['js', sharedSecret]);
});
