/** Sets up, builds, and runs vitest with this command's arguments. */
import { fromRoot, installPackages, run } from './lib/project.mjs';
import { setUp } from './lib/setup.mjs';

const missing = await setUp();
if (missing) console.error(`The addon was not built: ${missing}.`);
installPackages('test');
const vitest = fromRoot('test/node_modules/vitest/vitest.mjs');
const passed = run(process.execPath, [vitest, 'run', ...process.argv.slice(2)], {
  cwd: fromRoot('test'),
});
process.exitCode = passed ? 0 : 1;
