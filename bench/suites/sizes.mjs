/** Prints, as Markdown, what each import adds to a browser bundle: minified, gzipped, WASM included. */
import { fromRoot, installPackages, root } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';

await setUp();
['test', 'bench'].forEach(installPackages);
const { bundle } = await import('../../test/support/bundle.mjs');

async function size(source, folder) {
  const { gzipped } = await bundle(source, folder, { minify: true, format: 'esm' });
  return `${(gzipped / 1000).toFixed(1)} kB`;
}

const take = (names, from) => `export { ${names} } from '${from}';`;
const XWING = take('xwing', 'ringkex');
const ROWS = [
  [
    '`mlkem768`',
    take('mlkem768', 'ringkex'),
    'fallback',
    take('ml_kem768', '@noble/post-quantum/ml-kem.js'),
  ],
  ['`xwing`', XWING, 'fallback', take('ml_kem768_x25519', '@noble/post-quantum/hybrid.js')],
  ['`xwing`, `seal` and `open`', XWING + take('seal, open', 'ringkex/hpke'), 'fallback'],
  ['`xwing` and `connect`', XWING + take('connect', 'ringkex/channel'), 'fallback'],
  [
    '`mlkem768p256`',
    take('mlkem768p256', 'ringkex'),
    'fallback/nist',
    take('ml_kem768_p256', '@noble/post-quantum/hybrid.js'),
  ],
  ['`createRing`', take('createRing', 'ringkex/poly'), 'poly/fallback'],
  ['`newhope` and `nttru`', take('newhope, nttru', 'ringkex/research'), 'research/fallback'],
];

console.log('| Import | Size | With its fallback | noble |\n| --- | --: | --: | --: |');
for (const [name, source, fallback, noble] of ROWS) {
  const cells = [
    await size(source, root),
    await size(`import 'ringkex/${fallback}'; ${source}`, root),
    noble ? await size(noble, fromRoot('bench')) : '',
  ];
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
