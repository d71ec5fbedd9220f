/** Prints, as Markdown, what each import adds to a browser bundle: minified, after brotli, with its WASM. */
import { BUNDLES, sourceWithFallback } from '../../support/sizes.mjs';
import { fromRoot, installPackages, root } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';

await setUp();
installPackages('bench');
const { downloadSize } = await import('../../support/bundle.mjs');

const size = async (source, folder) =>
  `${((await downloadSize(source, folder)) / 1000).toFixed(1)} kB`;

console.log('| Import | Size | With its fallback | noble |\n| --- | --: | --: | --: |');
for (const row of BUNDLES) {
  const cells = [
    await size(row.source, root),
    await size(sourceWithFallback(row), root),
    row.noble ? await size(row.noble, fromRoot('bench')) : '',
  ];
  console.log(`| ${row.name} | ${cells.join(' | ')} |`);
}
