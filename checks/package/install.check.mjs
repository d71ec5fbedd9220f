/** Every way to get the package: the tarball, by npm and pnpm, and a git URL. */
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { filesIn, fromRoot, root } from '../../tools/lib/project.mjs';
import { NAMES } from '../../tools/targets/table.mjs';
import {
  ADDON,
  execute,
  install,
  installed,
  needAddon,
  node,
  script,
  tarball,
  tool,
  work,
  write,
} from './support/project.mjs';
import {
  NO_TOOLCHAIN,
  makeRepository,
  repository,
  url,
  withoutCompilers,
} from './support/repository.mjs';
import { verify } from './support/verify.mjs';

describe('the tarball', () => {
  test('installs with npm, and runs on the addon', async (context) => {
    needAddon(context);
    await verify(await node(['main.js']), 'native');
  });

  test('installs with --ignore-scripts and no compiler', async (context) => {
    needAddon(context);
    const args = ['install', '--ignore-scripts', tarball];
    const cwd = await install('no-scripts', 'npm', args, NO_TOOLCHAIN);
    await verify(await node(['main.js'], { cwd }), 'native');
  });

  test('installs with pnpm', async (context) => {
    needAddon(context);
    const args = [tool('pnpm/bin/pnpm.cjs'), 'add', tarball, '--store-dir', join(work, 'store')];
    const cwd = await install('pnpm', process.execPath, args, NO_TOOLCHAIN);
    await verify(await node(['main.js'], { cwd }), 'native');
  });

  test('has no dependency, no install script and no stray file', () => {
    const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
    expect(Object.keys(manifest).filter((key) => /^(?!dev).*dependencies/i.test(key))).toEqual([]);
    expect(Object.keys(manifest.scripts).filter((name) => /install|^prepare$/.test(name))).toEqual(
      [],
    );
    const top = readdirSync(installed).filter((file) => file !== 'README.md');
    expect(top.sort()).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'dist',
      'docs',
      'examples',
      'package.json',
    ]);
  });

  test('has every page that its README links to', () => {
    const readme = readFileSync(join(installed, 'README.md'), 'utf8');
    const links = [...readme.matchAll(/\]\((?!https?:|[^)]+\.png)([^)#]+)/g)].map(
      ([, link]) => link,
    );
    expect(links).toContain('docs/api.md');
    expect(links.filter((link) => !existsSync(join(installed, link)))).toEqual([]);
  });

  test('names no path of the machine that packed it, and uses no eval or data: URL', () => {
    const files = filesIn(join(installed, 'dist'));
    expect(files).toContain('esm/entry/index.js');
    for (const file of files) {
      const text = readFileSync(join(installed, 'dist', file), 'latin1');
      expect(text.includes(root), file).toBe(false);
      expect(/\beval\(|\bFunction\(|["'`]data:/.exec(text)?.[0], file).toBeUndefined();
    }
  });
});

describe('a clone', () => {
  beforeAll(makeRepository);

  const whyNotNative = `import { init } from 'ringkex';
    const { code, message } = await init({ backend: 'native' }).catch((error) => error);
    console.log(JSON.stringify({ code, message }));`;

  test('installs from a git URL with no Emscripten, and builds the addon', async (context) => {
    needAddon(context);
    const env = { RINGKEX_TOOLS: NO_TOOLCHAIN.RINGKEX_TOOLS, npm_config_prefer_offline: 'true' };
    const cwd = await install('from-git', 'npm', ['install', '--allow-git=root', url], env);
    await verify(await node(['main.js'], { cwd }), 'native');
    const native = readdirSync(join(cwd, 'node_modules/ringkex/dist/native'));
    expect(native.filter((file) => file.endsWith('.node'))).toEqual([basename(ADDON)]);
  });

  test('installs from a git URL with a failing compiler, runs on WASM and says why', async (context) => {
    needAddon(context);
    write(work, { cc: '#!/bin/sh\n[ "$1" = --version ] && exit\necho out of order >&2\nexit 1\n' });
    chmodSync(join(work, 'cc'), 0o755);
    const env = { ...NO_TOOLCHAIN, CC: join(work, 'cc'), npm_config_prefer_offline: 'true' };
    const cwd = await install('from-git-on-wasm', 'npm', ['install', '--allow-git=root', url], env);
    await verify(await node(['main.js'], { cwd }), 'wasm');
    expect(await script(whyNotNative, { cwd })).toEqual({
      code: 'UNAVAILABLE',
      message: expect.stringMatching(/was not built: the C compiler .* failed.*out of order/s),
    });
  });

  test('with no compiler builds and packs, says what is left out, and will not publish', async () => {
    const cwd = join(work, 'clone');
    execFileSync('git', ['clone', '-q', repository, cwd]);
    symlinkSync(fromRoot('node_modules'), join(cwd, 'node_modules'));
    const env = withoutCompilers();
    const npm = (args) => execute('npm', args, { cwd, env });
    const packed = () => readdirSync(cwd).some((file) => file.endsWith('.tgz'));

    const built = await npm(['run', 'build']);
    expect(built.status).toBe(0);
    expect(built.stderr).toMatch(/will use WASM.*(no C compiler|only for|needs clang)/);

    const refused = await execute(process.execPath, ['tools/pack.mjs'], {
      cwd,
      env: { ...env, npm_command: 'publish' },
    });
    expect(refused.status).toBe(1);
    expect(refused.stderr).toContain('RINGKEX_PACK_WITHOUT_ADDON');

    const allowed = await npm(['pack']);
    expect([allowed.status, packed()]).toEqual([0, true]);
    for (const name of NAMES) expect(allowed.stderr).toContain(`On ${name}, Node will use WASM`);
    expect(execFileSync('git', ['diff'], { cwd, encoding: 'utf8' })).toBe('');
  });
});
