/** The arithmetic of the bound argument in docs/internals/curves.md, and the table of the base point. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { IFMA_FACTOR, IFMA_PRODUCT, limbBits, limbLimit, limbStart } from './oracle.mjs';

/** The largest magnitude of each column of a product, in units of the column's weight. */
function columnBounds(limbs, sizeA, sizeB) {
  const columns = new Array(limbs).fill(0);
  for (let i = 0; i < limbs; i++) {
    for (let j = 0; j < limbs; j++) {
      const excess = limbStart(limbs, i) + limbStart(limbs, j) - limbStart(limbs, i + j);
      const factor = 2 ** excess * (i + j < limbs ? 1 : 19);
      columns[(i + j) % limbs] += factor * limbLimit(limbs, i, sizeA) * limbLimit(limbs, j, sizeB);
    }
  }
  return columns;
}

/** The largest size of a limb after carries along chains of this length, from these columns. */
function sizeAfterCarries(columns, chain) {
  const limbs = columns.length;
  for (let step = 0; step <= chain; step++) {
    for (let start = 0; start < limbs; start += chain) {
      const i = (start + step) % limbs;
      const radix = 2 ** limbBits(limbs, i);
      columns[(i + 1) % limbs] += Math.ceil(columns[i] / radix) * (i === limbs - 1 ? 19 : 1);
      columns[i] = radix / 2;
    }
  }
  return Math.max(...columns.map((bound, i) => bound / limbLimit(limbs, i, 1)));
}

test('integer columns stay within their bias, and carry to size 1', () => {
  const bias = (i) => 2 ** (35 + limbBits(10, i));
  const columns = columnBounds(10, 4, 2);
  columns.forEach((bound, i) => expect(bound).toBeLessThan(2 ** (i % 2 ? 59.3 : 60)));
  expect(Math.max(...columns.map((bound, i) => bound / bias(i)))).toBeLessThan(0.99);
  expect(
    sizeAfterCarries(
      columns.map((_, i) => 2 * bias(i)),
      5,
    ),
  ).toBeLessThanOrEqual(1);
  expect(19 * (limbLimit(10, 0, 2) + limbLimit(10, 1, 2))).toBeLessThan(2 ** 31);
});

test('columns of doubles stay exact, and carry to size 1', () => {
  const columns = columnBounds(12, 4, 2);
  expect(Math.max(...columns)).toBeLessThan(2 ** 52);
  expect(columns[11]).toBeLessThan(2 ** 48);
  expect(sizeAfterCarries(columns, 4)).toBeLessThanOrEqual(1);
});

test('IFMA products, their sums and their carries fit in unsigned lanes', () => {
  const half = 2n ** 52n - 1n;
  const columns = new Array(5).fill(0n);
  const add = (k, term) => (columns[k % 5] += k < 5 ? term : 19n * term);
  for (let i = 0; i < 5; i++) {
    for (let j = 0; j < 5; j++) {
      add(i + j, half);
      add(i + j + 1, 2n * half);
    }
  }
  columns.forEach((bound) => expect(bound).toBeLessThan(IFMA_PRODUCT));

  // A difference adds a limb of 2^10 p. The doubling's F is the largest sum.
  const [leastBias, mostBias] = [19n, 1n].map((less) => (2n ** 51n - less) << 10n);
  expect(IFMA_PRODUCT).toBeLessThanOrEqual(leastBias);
  expect(IFMA_PRODUCT + mostBias).toBeLessThan(2n ** 62n);
  expect(3n * IFMA_PRODUCT + mostBias).toBeLessThan(2n ** 64n);

  // octet_add_scaled has the largest carries. They include those of octet_carry.
  const [lane, scale] = [2n ** 64n - 1n, 2n ** 17n - 1n];
  const carry = 2n * ((half * scale) >> 52n) + 2n * scale * (lane >> 52n) + (lane >> 51n);
  expect(carry).toBeLessThan(2n ** 46n);
  expect(2n ** 51n + 19n * 2n ** 46n).toBeLessThan(IFMA_FACTOR);
});

test('the committed table is what its script prints', async () => {
  expect(readFileSync(fromRoot('core-c/x25519/base_table.h'), 'utf8')).toBe(
    await capture(process.execPath, ['tools/tables/x25519.mjs']),
  );
});
