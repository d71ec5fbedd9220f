/**
 * The bounds of Poly1305's two steps, in core-c/sym/poly1305_words32.h and poly1305_words64.h.
 * Each function takes the largest value of every input, and gives the largest of every result.
 */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot } from '../../tools/lib/project.mjs';

const ones = (bits) => 2n ** BigInt(bits) - 1n;
const sumOf = (values) => values.reduce((sum, value) => sum + value);
const wrapped = (word) => word + (word >> 2n);

/** The masks that clamp r in a header, lowest first. Each is the largest value of its word. */
function masksIn(name) {
  const source = readFileSync(fromRoot('core-c/sym', name), 'utf8');
  const masks = source.match(/(?<=& )0x[\da-f]+/g).map(BigInt);
  return masks.sort((a, b) => (a > b ? -1 : 1));
}

function step32(limbs, r) {
  const at = [...r.slice(1).map(wrapped), ...r];
  const x = limbs.map((limb, i) => limb + (i < 4 ? ones(32) : 1n));
  const columns = [0, 1, 2, 3].map(
    (k) => (k ? x[4] * at[k - 1] : 0n) + sumOf([0, 1, 2, 3].map((i) => x[i] * at[3 + k - i])),
  );
  const top = x[4] * at[3] + (columns[3] >> 32n);
  const carries = [wrapped(top), ...columns.slice(0, 3).map((column) => column >> 32n)];
  return { columns, limbs: [...carries.map((carry) => ones(32) + carry), 3n] };
}

/** The bounds only grow from step to step, so bounds that repeat hold for ever. */
function settled32(r) {
  let result = { limbs: [ones(32), ones(32), ones(32), ones(32), 3n] };
  for (let steps = 0; steps < 1000; steps++) {
    const before = result.limbs.join();
    result = step32(result.limbs, r);
    if (result.limbs.join() === before) return result;
  }
  return undefined;
}

test('in radix 2^32, no column overflows, however long the message', () => {
  const [first, others] = masksIn('poly1305_words32.h');
  const { columns, limbs } = settled32([first, others, others, others]);
  for (const column of columns) expect(column).toBeLessThan(15n * 2n ** 60n);
  for (const limb of limbs) expect(limb).toBeLessThan(2n ** 34n);
});

test('with one bit less of clamping, it would', () => {
  const { columns } = settled32(Array(4).fill(ones(29)));
  expect(columns[0]).toBeGreaterThan(ones(64));
});

test('in radix 2^64, each word fits, and the top stays at most 4', () => {
  const [low, high] = masksIn('poly1305_words64.h');
  const top = 4n + 1n + 1n; // The sum's, the block's, and a carry.
  const first = ones(64) * (low + wrapped(high));
  const across = top * wrapped(high) + (first >> 64n);
  const second = ones(64) * (high + low) + across + ((top * low) << 64n);
  const folded = wrapped(second >> 64n);
  expect(first).toBeLessThan(2n ** 128n);
  expect(across).toBeLessThan(10n * 2n ** 60n);
  expect(second >> 64n).toBeLessThan(8n * 2n ** 60n);
  expect(folded).toBeLessThan(10n * 2n ** 60n);
  expect((ones(130) + folded) >> 128n).toBe(4n);
});
