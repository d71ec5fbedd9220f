/** Takes a bare clone to a built dist/. Needs only Node; uses a C compiler if there is one. */
import { buildAddon } from '../../native-node/build.mjs';
import { generate } from '../generate.mjs';
import { installPackages } from './project.mjs';

/** Resolves to why the addon was not built, or to undefined. @type {() => Promise<string | undefined>} */
export async function setUp() {
  installPackages('.');
  generate();
  const { buildJavaScript } = await import('../build-js.mjs');
  await buildJavaScript();
  return buildAddon();
}
