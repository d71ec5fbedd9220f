import { expect, test } from 'vitest';
import { bundle as bundleIn } from '../../support/bundle.mjs';
import { root } from '../../tools/lib/project.mjs';

const bundle = async (source) =>
  (await bundleIn(source, root, { minify: true, format: 'esm' })).text;

/** The generated bindings call the core's exports by name, and a minifier keeps those names. */
const kemsIn = (code) => ['mlkem', 'xwing'].filter((name) => code.includes(`rk_${name}`));

test('ringkex/hpke brings no KEM into a bundle', async () => {
  const hpke = "export * from 'ringkex/hpke';";
  expect(kemsIn(await bundle(hpke))).toEqual([]);
  expect(kemsIn(await bundle(`${hpke} export { mlkem768 } from 'ringkex';`))).toEqual(['mlkem']);
  expect(kemsIn(await bundle(`${hpke} export { xwing } from 'ringkex';`))).toEqual(['xwing']);
});

test('seal and open bring no requests into a bundle', async () => {
  const text = 'answers another request';
  expect(await bundle("export { seal, open } from 'ringkex/hpke';")).not.toContain(text);
  expect(await bundle("export { sealRequest } from 'ringkex/hpke';")).toContain(text);
});

test('no KEM brings HPKE into a bundle', async () => {
  expect(await bundle("export * from 'ringkex';")).not.toContain('rk_hpke');
  expect(await bundle("export * from 'ringkex/hpke';")).toContain('rk_hpke');
});
