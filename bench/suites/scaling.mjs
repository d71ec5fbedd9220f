/** node bench/suites/scaling.mjs [--quick]: prints the time and memory of a product as n grows. */
import { figure, markdown, timeProducts } from './time-products.mjs';

const rounds = process.argv.includes('--quick') ? 4 : 20;
const megabytes = (bytes) => (bytes / 1e6).toFixed(0);
const rows = [];
for (const [name, q] of [
  ['998244353', 998244353],
  ['2^32 - 5, by `crt`', 2 ** 32 - 5],
]) {
  for (const backend of ['native', 'wasm']) {
    const measure = (...sizes) =>
      timeProducts(
        backend,
        sizes.map((log) => ({ n: 2 ** log, q })),
        rounds,
      );
    // A run of its own for each size gives its memory.
    const runs = [await measure(16), await measure(18), await measure(20)];
    const [small, , large] = runs.map(({ microseconds }) => microseconds[0] / 1000);
    rows.push([
      name,
      backend,
      figure(small),
      figure(large),
      `${(large / small).toFixed(1)}x`,
      runs.map(({ peakBytes, startBytes }) => megabytes(peakBytes - startBytes)).join(', '),
      megabytes(runs[2].peakBytes),
    ]);
  }
}
console.log(
  markdown(
    [
      'q',
      'Backend',
      '2^16, ms',
      '2^20, ms',
      'Growth',
      'Added MB at 2^16, 2^18, 2^20',
      'Peak MB of the process',
    ],
    rows,
  ),
);
