/** `npm run demo`: builds the library and the page, then runs the server with these arguments. */
import { setUp } from '../tools/setup.mjs';

const missing = await setUp();
if (missing) console.error(`The addon was not built: ${missing}. The server will use WASM.`);

// Both import packages that a bare clone has only now.
const { buildPage } = await import('./build.mjs');
await buildPage();
await import('./server/main.mjs');
