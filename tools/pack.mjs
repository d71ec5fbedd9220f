/**
 * Runs `before` and `after` npm packs. The tarball holds none of the scripts' files, and npm warns
 * of a package that declares `prepare`. But npm packs package.json as it stands, and a git install
 * needs `prepare` there. So the scripts are taken out while it packs, and then put back.
 */
import { readFileSync, renameSync } from 'node:fs';
import { fromRoot, writeIfChanged } from './lib/project.mjs';
import { setUpJavaScript } from './setup.mjs';
import { buildAddons } from './targets/dist.mjs';
import { HOST, NAMES } from './targets/table.mjs';

const MANIFEST = fromRoot('package.json');
const SAVED = fromRoot('build/package.saved.json');

/** @type {() => Promise<void>} */
async function before() {
  const command = process.env.npm_command ?? '';
  await setUpJavaScript();
  // pnpm and Yarn also pack for a git install, which needs only this machine's addon.
  const missing = await buildAddons(['pack', 'publish'].includes(command) ? NAMES : [HOST]);
  for (const [name, why] of missing) {
    console.error(`On ${name}, Node will use WASM, as the addon was not built: ${why}`);
  }
  if (missing.size > 0 && command === 'publish' && !process.env.RINGKEX_PACK_WITHOUT_ADDON) {
    console.error(
      'A release carries every addon. Install clang and lld, or set RINGKEX_PACK_WITHOUT_ADDON=1.',
    );
    process.exitCode = 1;
    return;
  }
  const text = readFileSync(MANIFEST, 'utf8');
  const shipped = { ...JSON.parse(text), scripts: undefined, devDependencies: undefined };
  writeIfChanged(SAVED, text);
  writeIfChanged(MANIFEST, `${JSON.stringify(shipped, undefined, 2)}\n`);
  console.error("If packing fails, restore package.json's scripts with: node tools/pack.mjs after");
}

if (process.argv[2] === 'before') await before();
else renameSync(SAVED, MANIFEST);
