/** What a page downloads: minified and gzipped, with its WASM. */
import { expect, test } from 'vitest';
import { root } from '../../tools/lib/project.mjs';
import { bundle } from '../../support/bundle.mjs';

const sizeOf = async (source) =>
  (await bundle(source, root, { minify: true, format: 'esm' })).gzipped;

const XWING = "export { xwing } from 'ringkex';";
const MLKEM = "export { mlkem768 } from 'ringkex';";

test.for([
  [MLKEM, 18_500],
  [XWING, 30_000],
  [`${XWING} import 'ringkex/fallback/xwing';`, 60_000],
])('%s is at most %d bytes', async ([source, limit]) => {
  expect(await sizeOf(source)).toBeLessThanOrEqual(limit);
});

// ML-KEM's whole module and its TypeScript would add 12 kB.
test('ringkex/keys, and X-Wing beside ML-KEM, hold their common code once', async () => {
  expect((await sizeOf(XWING + MLKEM)) - (await sizeOf(XWING))).toBeLessThanOrEqual(5_500);
  expect(await sizeOf("export * from 'ringkex/keys';")).toBeLessThanOrEqual(46_000);
});
