/** `npm run build`, and `prepare`, which npm runs for a git install. */
import { setUp } from './setup.mjs';

const missing = await setUp();
if (missing) console.error(`Node will use WASM, as the addon was not built: ${missing}`);
