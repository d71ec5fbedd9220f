import { setUp } from './lib/setup.mjs';

const missing = await setUp();
if (missing) console.error(`The addon was not built: ${missing}. Node will use WASM.`);
