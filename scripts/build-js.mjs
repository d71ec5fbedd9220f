/** Bundles ts/ into dist/. Each file directly in ts/ that package.json exports is an entry point. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { fromRoot, root, writeIfChanged } from './lib/project.mjs';
import { modules } from './lib/table.mjs';

const ENTRIES = ['index', 'keys', 'hpke', 'poly', 'research', 'testing'].filter((name) =>
  existsSync(fromRoot(`ts/${name}.ts`)),
);

/** @type {(contents: string, outfile: string, addon: string) => Promise<unknown>} */
const bundleForNode = (contents, outfile, addon) =>
  build({
    stdin: { contents, resolveDir: fromRoot('ts') },
    outfile: fromRoot(outfile),
    bundle: true,
    platform: 'node',
    target: 'node20',
    define: { ADDON_PATH: JSON.stringify(`${addon}/ringkex-linux-x64.node`) },
    plugins: [
      {
        name: 'platform',
        setup: (bundler) =>
          bundler.onResolve({ filter: /\/platform\.js$/ }, () => ({
            path: fromRoot('ts/backend/platform-node.ts'),
          })),
      },
    ],
  });

/** @type {() => Promise<void>} */
export async function buildJavaScript() {
  for (const { name } of modules) {
    const base64 = readFileSync(fromRoot(`wasm/modules/${name}.wasm`), 'base64');
    writeIfChanged(fromRoot(`ts/generated/${name}.wasm.ts`), `export default '${base64}';\n`);
  }
  await bundleForNode(
    ENTRIES.map((name) => `export * as ${name} from './${name}.js';`).join('\n'),
    'dist/node/shared.cjs',
    '../native',
  );
  const shared = createRequire(import.meta.url)(fromRoot('dist/node/shared.cjs'));
  for (const name of ENTRIES) {
    writeIfChanged(
      fromRoot(`dist/node/${name}.cjs`),
      `module.exports = require('./shared.cjs').${name};\n`,
    );
    writeIfChanged(
      fromRoot(`dist/node/${name}.mjs`),
      `import shared from './shared.cjs';\nexport const { ${Object.keys(shared[name]).join(', ')} } = shared.${name};\n`,
    );
  }
  // The raw operations, for tests alone.
  await bundleForNode(
    modules.map(({ name }) => `export * from './generated/${name}.js';`).join('\n'),
    'build/cores.cjs',
    '../dist/native',
  );
  rmSync(fromRoot('dist/web'), { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: ENTRIES.map((name) => `ts/${name}.ts`),
    outdir: 'dist/web',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
  });
}
