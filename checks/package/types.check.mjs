/** The manifest and the declarations, as the tools of users see them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot } from '../../tools/lib/project.mjs';
import { app, execute, tarball, tool, write } from './support/project.mjs';

async function passes(args, cwd) {
  const { status, stdout, stderr } = await execute(process.execPath, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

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

function compile(name, version, files, options) {
  const compilerOptions = { strict: true, noEmit: true, target: 'es2022', types: [], ...options };
  const cwd = write(join(app, name), {
    ...files,
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  return passes([COMPILERS[version]], cwd);
}

for (const version of Object.keys(COMPILERS)) {
  test.for(Object.keys(RESOLUTIONS))(
    `TypeScript ${version}, %s: results go to WebCrypto and fetch with no cast`,
    async (resolution) => {
      const source = readFileSync(join(app, 'typed.ts'));
      const files = { 'a.mts': source, 'b.cts': source };
      await compile(`ts-${version}-${resolution}`, version, files, RESOLUTIONS[resolution]);
    },
  );
}

test("the declarations need neither the DOM's types nor Node's", async () => {
  const names = ['', '/keys', '/hpke', '/poly', '/research', '/testing'];
  const files = { 'a.mts': names.map((name) => `export * from 'ringkex${name}';`).join('\n') };
  await compile('ts-bare', 7, files, { module: 'node16', lib: ['es2022'] });
});
