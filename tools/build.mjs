/**
 * `npm run build`, and `postprepare`, which npm runs when it installs from git. As `prepare`, it
 * would make npm warn everyone who installs the tarball of a script that is not allowed.
 */
import { setUp } from './setup.mjs';

const missing = await setUp();
if (missing) console.error(`Node will use WASM, as the addon was not built: ${missing}`);
