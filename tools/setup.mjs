/** Takes a bare clone to a built dist/. Needs only Node; uses a C compiler if there is one. */
import { buildOwnAddon } from './targets/dist.mjs';
import { generate } from './bindings/generate.mjs';
import { installPackages } from './lib/project.mjs';

/** Builds all but the addons. @type {() => Promise<void>} */
export async function setUpJavaScript() {
  installPackages('.');
  generate();
  const { buildJavaScript } = await import('./bundle/javascript.mjs');
  await buildJavaScript();
}

/** Resolves to why this machine's addon was not built, or to undefined. @type {() => Promise<string | undefined>} */
export async function setUp() {
  await setUpJavaScript();
  return buildOwnAddon();
}
