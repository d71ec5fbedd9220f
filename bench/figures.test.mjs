/** What `npm run bench -- --write` makes of a small, made-up run. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { twoDigits } from './report/figures.mjs';
import { writeDocs } from './report/write.mjs';
import { SECTIONS } from './report/tables.mjs';
import { fromRoot } from '../tools/lib/project.mjs';
import { createApp } from '../support/app.mjs';

const roleOf = (id) => {
  if (id.startsWith('floor')) return 'floor';
  return ['native', 'wasm', 'js'].includes(id) ? 'ours' : 'rival';
};

const row = (runtime, id, name, values, unit = 'µs') => ({
  runtime,
  id,
  name,
  unit,
  contenders: Object.entries(values).map(([who, value]) => ({
    id: who,
    name: who,
    role: roleOf(who),
    value,
    samples: roleOf(who) === 'rival' ? [value - 1, value + 1] : [value, value],
  })),
});

const RESULTS = {
  command: 'npm run bench -- --write',
  hardware: 'an abacus',
  rivals: ['noble 1.2.3'],
  runtimes: { node26: 'Node 26.1.0', firefox: 'Firefox 9.0' },
  skipped: ['Chromium is missing; install it'],
  rows: [
    row('node26', 'ml-kem-768/exchange', 'Exchange', {
      ...{ native: 10, wasm: 20, js: 604, 'floor-native': 4 },
      ...{ 'libcrux-native': 15, 'libcrux-wasm': 39.9, noble: 400 },
    }),
    row('node26', 'ml-kem-512/encapsulate', 'Encapsulation', { js: 30, noble: 10 }),
    row('node26', 'seal/x-wing/short', 'Seal', {
      native: 12,
      'floor-kem-native': 10,
      wasm: 28,
      'floor-kem-wasm': 20,
      hpke: 600,
    }),
    row('node26', 'seal/x-wing/chacha', 'ChaCha', {
      ...{ native: 90, wasm: 200, 'floor-cipher': 50 },
      ...{ 'aws-lc-native': 100, hpke: 300 },
    }),
    row('node26', 'mlkem768-p256/exchange', 'P-256', {
      ...{ native: 300, wasm: 500 },
      ...{ 'aws-lc-native': 200, webcrypto: 1000 },
    }),
    row('node26', 'mlkem1024-p384/exchange', 'P-384', { native: 900, 'aws-lc-native': 500 }),
    row('firefox', 'seal/x-wing/long', 'Long', { wasm: 700, hpke: 400 }),
    row('node26', 'product/8192-4x59bit', 'Product', { native: 131, 'tfhe-native': 100 }),
    row('firefox', 'ml-kem-768/exchange', 'Exchange', { wasm: 25, noble: 500 }),
    row('node26', 'first-call', 'First call', { wasm: 9, webcrypto: 2, noble: 30 }, 'ms'),
    row('node26', 'memory/loaded', 'Memory', { native: 5.44, noble: 14.2, webcrypto: 0.676 }, 'MB'),
  ],
};

/** Writes into a copy of the pages, and gives them back without their tables' padding. */
async function written(results, context) {
  const folder = createApp(context);
  for (const path of ['README.md', 'docs'])
    cpSync(fromRoot(path), join(folder, path), { recursive: true });
  await writeDocs(results, folder);
  return [...Object.keys(SECTIONS), 'docs/performance.svg'].map((path) =>
    readFileSync(join(folder, path), 'utf8').replace(/ +/g, ' '),
  );
}

test('a run replaces every figure, and keeps the prose', async (context) => {
  const [readme, page, internals, chart] = await written(RESULTS, context);
  for (const text of [
    '| Exchange | 10 µs, 1.5x faster than libcrux-native | 20 µs, 1.9x faster than libcrux-wasm |',
    '| Product | 130 µs, 1.4x **slower** than tfhe-native | |',
    '| ChaCha | 90 µs, 1.1x faster than aws-lc-native | 200 µs, 1.5x faster than hpke |',
    '| P-256 | 300 µs, 1.5x **slower** than aws-lc-native | 500 µs, 2.0x faster than webcrypto |',
    'on an abacus.',
    '- aws-lc-native beats the addon at MLKEM768-P256 and MLKEM1024-P384.\n',
    '- tfhe-native beats the addon at polynomial products.\n',
    '- hpke beats WASM at sealed messages.\n',
  ]) {
    expect(readme).toContain(text);
  }
  for (const text of [
    '- Hardware: an abacus\n',
    '- Skipped: Chromium is missing\n',
    '| Exchange | 10 (1.5x libcrux-native) | 20 (1.9x libcrux-wasm) | 20x noble |\n',
    '| Seal | 12 (50x hpke) | 28 (21x hpke) | |\n',
    '| Product | 130 (**slower**) | | |\n',
    '| Product | addon | tfhe-native | 1.4x |',
    '| ChaCha | 90 (1.1x aws-lc-native) | 200 (1.5x hpke) | |\n',
    '| MLKEM1024-P384 | addon | aws-lc-native | 1.8x |',
    '| ML-KEM | js | noble | 1.6x to 3.0x |',
    '- Against WASM: webcrypto\n',
    '| Memory, MB | 5.4 | | | 14 | 0.68 (webcrypto) |',
    '## Cold start',
  ]) {
    expect(page).toContain(text);
  }
  expect(internals).toContain('| ML-KEM-768 exchange | 104 permutations | 2.5x | |');
  expect(internals).toContain('| Seal | floor-kem-native | 1.20x | 1.40x |');
  expect(internals).toContain('| ChaCha | floor-cipher | 1.80x | 4.00x |');
  expect(readme).not.toMatch(/(aws-lc|tfhe)\S* beats WASM/);
  expect(readme + page + internals).not.toMatch(/than tfhe-ntt|x tfhe-ntt|undefined|NaN/);
  expect(chart).toContain('>40 µs<');
});

test('the pages have exactly the sections that a run writes', () => {
  for (const [path, sections] of Object.entries(SECTIONS)) {
    const markers = readFileSync(fromRoot(path), 'utf8').match(/(?<=<!-- \/)\w+/g);
    expect(markers).toEqual(Object.keys(sections));
  }
});

test('a section with nothing measured says so', async (context) => {
  const pages = (await written({ ...RESULTS, rows: [] }, context)).join('');
  for (const name of ['headline', 'ratios', 'memory', 'floor']) {
    expect(pages).toContain(`<!-- ${name} -->\n\nNot run.`);
  }
});

test.for([
  [2264, Math.round, '2300'],
  [9.96, Math.round, '10'],
  [0.414, Math.round, '0.41'],
  [0, Math.round, '0.0'],
  [1.99, Math.floor, '1.9'],
  [4.6, Math.floor, '4.6'],
  [1.1, Math.ceil, '1.1'],
  [1.01, Math.ceil, '1.1'],
])('%d has two digits', ([value, round, text]) => {
  expect(twoDigits(value, round)).toBe(text);
});
