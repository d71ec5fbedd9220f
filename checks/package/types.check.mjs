/** The manifest and the declarations, as the tools of users see them. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot } from '../../tools/lib/project.mjs';
import { EVERY_ENTRY, compile, passes, typedProgram } from './support/compile.mjs';
import { app, tarball, tool } from './support/project.mjs';

test('publint has nothing to say', async () => {
  const cli = join(tool('publint'), 'src/cli.js');
  expect(await passes([cli, 'run', tarball, '--strict'])).toContain('All good');
});

test('@arethetypeswrong/cli finds no problem', async () => {
  const cli = tool('@arethetypeswrong/cli/dist/index.js');
  expect(await passes([cli, tarball, '--no-definitely-typed'])).toContain('No problems found');
});

const COMPILERS = {
  5.9: fromRoot('node_modules/typescript/bin/tsc'),
  7: tool('typescript/bin/tsc'),
};
const RESOLUTIONS = {
  node16: { module: 'node16' },
  bundler: { module: 'preserve', moduleResolution: 'bundler' },
};

for (const version of Object.keys(COMPILERS)) {
  test.for(Object.keys(RESOLUTIONS))(
    `TypeScript ${version}, %s: results go to WebCrypto and fetch with no cast`,
    async (resolution) => {
      const source = typedProgram();
      const files = { 'a.mts': source, 'b.cts': source };
      await compile(
        `ts-${version}-${resolution}`,
        COMPILERS[version],
        files,
        RESOLUTIONS[resolution],
      );
    },
  );
}

test.for([
  ['beside', {}],
  [
    'in-place-of',
    { '@noble/post-quantum/*': ['../node_modules/ringkex/dist/types/entry/noble.d.mts'] },
  ],
])("code typed against noble compiles with ours %s noble's", async ([name, paths]) => {
  const folder = `ts-${name}-noble`;
  cpSync(tool('@noble'), join(app, folder, 'node_modules/@noble'), { recursive: true });
  const files = { 'a.mts': readFileSync(join(app, 'noble-typed.ts')) };
  // TypeScript 7 finds fault with noble's own declarations.
  await compile(folder, COMPILERS[5.9], files, { module: 'node16', paths });
});

test("the declarations need neither the DOM's types nor Node's", async () => {
  const options = { module: 'node16', lib: ['es2022'] };
  await compile('ts-bare', COMPILERS[7], { 'a.mts': EVERY_ENTRY }, options);
});
