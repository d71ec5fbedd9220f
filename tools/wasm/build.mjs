/**
 * Rebuilds the committed modules: all of them, or those named. Each is a .wasm file and a js
 * module. --no-js leaves the js modules as they are, which is quicker while
 * working on the C. --check changes nothing, and fails if a file differs.
 */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { generate } from '../bindings/generate.mjs';
import { fromRoot, writeIfChanged } from '../lib/project.mjs';
import { modules, sourcesOf, symbolOf } from '../bindings/table.mjs';
import { INSTALL_HINT, buildModule, findEmscripten } from './toolchain.mjs';
import { translateModule } from './translate.mjs';

/** @type {(message: string) => void} */
function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' }, 'no-js': { type: 'boolean' } },
  allowPositionals: true,
});
const names = modules.map(({ name }) => name);
for (const name of positionals) {
  if (!names.includes(name)) fail(`There is no module ${name}; there are ${names.join(', ')}.`);
}
const emcc = await findEmscripten();
if (!emcc) fail(INSTALL_HINT);
if (!emcc || process.exitCode) process.exit();

/** Writes a built file to its committed place, or checks that it is there. @type {(file: string, built: Buffer) => void} */
function keep(file, built) {
  if (!values.check) writeIfChanged(fromRoot(file), built);
  if (existsSync(fromRoot(file)) && built.equals(readFileSync(fromRoot(file)))) {
    console.log(`${file}: ${built.length} bytes`);
  } else fail(`${file} differs from its source; run npm run build:wasm`);
}

generate();
const builders = values['no-js']
  ? { wasm: buildModule }
  : { wasm: buildModule, js: translateModule };
for (const module of modules) {
  if (positionals.length > 0 && !positionals.includes(module.name)) continue;
  const options = {
    sources: sourcesOf([module]),
    exports: Object.keys(module.operations).map(symbolOf),
    stack: module.stack,
  };
  for (const [extension, build] of Object.entries(builders)) {
    keep(`wasm/modules/${module.name}.${extension}`, readFileSync(await build(emcc, options)));
  }
}
for (const file of readdirSync(fromRoot('wasm/modules'))) {
  if (!names.includes(file.replace(/\.(wasm|js)$/, ''))) {
    fail(`wasm/modules/${file} belongs to no module; remove it`);
  }
}
