/** `npm start`: sets up, and runs the example of a key exchange and a product. */
import { fromRoot, run } from './lib/project.mjs';
import { setUp } from './setup.mjs';

const missing = await setUp();
if (missing) console.log(`The addon was not built: ${missing}.`);
process.exitCode = run(process.execPath, [fromRoot('examples/exchange/main.mjs')]) ? 0 : 1;
