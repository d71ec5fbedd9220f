/** Takes a bare clone to a built dist/. Needs only Node; uses a C compiler if there is one. */
import { buildAddon } from './targets/addon.mjs';
import { generate } from './bindings/generate.mjs';
import { installPackages } from './lib/project.mjs';

/** Resolves to why the addon was not built, or to undefined. @type {() => Promise<string | undefined>} */
export async function setUp() {
  installPackages('.');
  generate();
  const { buildJavaScript } = await import('./bundle/javascript.mjs');
  await buildJavaScript();
  return buildAddon();
}
