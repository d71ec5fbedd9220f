/** Prints, as Markdown, what each import adds to a browser bundle: minified, gzipped, WASM included. */
import { fromRoot, installPackages, root } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';

await setUp();
['support', 'bench'].forEach(installPackages);
const { bundle } = await import('../../support/bundle.mjs');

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
    'fallback/mlkem',
    take('ml_kem768', '@noble/post-quantum/ml-kem.js'),
  ],
  ['`xwing`', XWING, 'fallback/xwing', take('ml_kem768_x25519', '@noble/post-quantum/hybrid.js')],
  [
    '`xwing`, `seal` and `open`',
    XWING + take('seal, open', 'ringkex/hpke'),
    'fallback/xwing fallback/hpke',
  ],
  [
    '`xwing` and `connect`',
    XWING + take('connect', 'ringkex/channel'),
    'fallback/xwing fallback/channel',
  ],
  [
    '`ringkex/keys`',
    "export * from 'ringkex/keys';",
    'fallback/xwing fallback/mlkem fallback/keys',
  ],
  [
    '`mlkem768p256`',
    take('mlkem768p256', 'ringkex'),
    'fallback/nist',
    take('ml_kem768_p256', '@noble/post-quantum/hybrid.js'),
  ],
  ['`xwing`, with all of `ringkex/fallback`', XWING, 'fallback'],
  ['`createRing`', take('createRing', 'ringkex/poly'), 'poly/fallback'],
  ['`newhope` and `nttru`', take('newhope, nttru', 'ringkex/research'), 'research/fallback'],
];

console.log('| Import | Size | With its fallback | noble |\n| --- | --: | --: | --: |');
for (const [name, source, fallbacks, noble] of ROWS) {
  const imports = fallbacks.replace(/\S+/g, "import 'ringkex/$&';");
  const cells = [
    await size(source, root),
    await size(imports + source, root),
    noble ? await size(noble, fromRoot('bench')) : '',
  ];
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
