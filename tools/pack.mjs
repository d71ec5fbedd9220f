/** `prepack`: builds all that the tarball holds, the other machines' addons too. */
import { setUpJavaScript } from './setup.mjs';
import { buildAddons } from './targets/dist.mjs';
import { HOST, NAMES } from './targets/table.mjs';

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
}
