/** `npm run build`, and `prepare`, which npm runs for a git install and before it packs. */
import { setUp } from './setup.mjs';

const missing = await setUp();
if (missing) {
  console.error(`Node will use WASM, as the addon was not built: ${missing}`);
  const packing = ['pack', 'publish'].includes(process.env.npm_command ?? '');
  if (packing && !process.env.RINGKEX_PACK_WITHOUT_ADDON) {
    console.error(
      'A tarball carries the addon. Pack on Linux x64 with a C compiler, or set RINGKEX_PACK_WITHOUT_ADDON=1.',
    );
    process.exitCode = 1;
  }
}
