/**
 * Rebuilds the committed modules: all of them, or those named. With --check, changes nothing and
 * fails if one differs.
 */
import { existsSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { generate } from '../scripts/generate.mjs';
import { fromRoot, writeIfChanged } from '../scripts/lib/project.mjs';
import { modules, sourcesOf, symbolOf } from '../scripts/lib/table.mjs';
import { INSTALL_HINT, buildModule, findEmscripten } from './toolchain.mjs';

const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' } },
  allowPositionals: true,
});
const emcc = await findEmscripten();
if (!emcc) {
  console.error(INSTALL_HINT);
  process.exit(1);
}

generate();
for (const module of modules) {
  if (positionals.length > 0 && !positionals.includes(module.name)) continue;
  const built = readFileSync(
    await buildModule(emcc, {
      sources: sourcesOf([module]),
      exports: Object.keys(module.operations).map(symbolOf),
      stack: module.stack,
    }),
  );
  const file = `wasm/modules/${module.name}.wasm`;
  if (!values.check) writeIfChanged(fromRoot(file), built);
  const same = existsSync(fromRoot(file)) && built.equals(readFileSync(fromRoot(file)));
  console.log(
    `${file}: ${same ? `${built.length} bytes` : 'differs from its source; run npm run build:wasm'}`,
  );
  if (!same) process.exitCode = 1;
}
