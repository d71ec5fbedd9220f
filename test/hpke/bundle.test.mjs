import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { root } from '../../tools/lib/project.mjs';

async function bundle(contents) {
  const options = { bundle: true, minify: true, format: 'esm', write: false };
  const { outputFiles } = await build({ stdin: { contents, resolveDir: root }, ...options });
  return outputFiles[0].text;
}

/** The generated bindings call the core's exports by name, and a minifier keeps those names. */
const kemsIn = (code) => ['mlkem', 'xwing'].filter((name) => code.includes(`rk_${name}`));

test('ringkex/hpke brings no KEM into a bundle', async () => {
  const hpke = "export * from 'ringkex/hpke';";
  expect(kemsIn(await bundle(hpke))).toEqual([]);
  expect(kemsIn(await bundle(`${hpke} export { mlkem768 } from 'ringkex';`))).toEqual(['mlkem']);
  expect(kemsIn(await bundle(`${hpke} export { xwing } from 'ringkex';`))).toEqual(['xwing']);
});

test('xwing with seal and open, minified and gzipped with its WASM, is at most 42 kB', async () => {
  const code = await bundle(
    "export { xwing } from 'ringkex'; export { seal, open } from 'ringkex/hpke';",
  );
  expect(gzipSync(code, { level: 9 }).length).toBeLessThanOrEqual(42_000);
});

test('no KEM brings HPKE into a bundle', async () => {
  expect(await bundle("export * from 'ringkex';")).not.toContain('rk_hpke');
  expect(await bundle("export * from 'ringkex/hpke';")).toContain('rk_hpke');
});
