/** The documented commands, as typed, in each version of npm and in pnpm. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { fromNpm } from '../../support/download.mjs';
import { node, tarball, tool, work, write } from '../package/support/project.mjs';
import { NO_TOOLCHAIN, makeRepository, repository, url } from '../package/support/repository.mjs';
import { verify } from '../package/support/verify.mjs';
import { runTool } from './support/recipes.mjs';

/** checks/package has a git install build the addon, which takes most of a minute. */
const ENVIRONMENT = {
  ...NO_TOOLCHAIN,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** The arguments of the page's command that has a `<source>`. */
function typed(page, program, source) {
  const pattern = new RegExp(`^${program} (.*<source>)`, 'm');
  const [, line] = pattern.exec(readFileSync(fromRoot(page), 'utf8'));
  return line.split(' ').map((word) => word.replaceAll('<source>', source));
}

/** Installs into a new project, runs the job there, and resolves to what the installer printed. */
async function install(context, args) {
  const cwd = join(work, `project${context.task.id}`);
  cpSync(fromRoot('checks/package/fixtures'), cwd, { recursive: true });
  write(cwd, { 'package.json': '{ "private": true, "type": "module" }' });
  const output = await runTool(context, args, cwd, ENVIRONMENT);
  await verify(await node(['--no-addons', 'main.js'], { cwd }), 'wasm');
  return output;
}

beforeAll(makeRepository);

describe.for(['10.9.11', '11.19.1', '12.2.3'])('npm %s', (version) => {
  const npm = () => fromNpm(`npm@${version}`, 'bin/npm-cli.js');

  test("the README's command installs a git URL", async (context) => {
    await install(context, [await npm(), ...typed('README.md', 'npm', url)]);
  });

  test('it installs the tarball with --strict-allow-scripts, and no warning', async (context) => {
    const args = [...typed('README.md', 'npm', tarball), '--strict-allow-scripts'];
    expect(await install(context, [await npm(), ...args])).not.toMatch(/warn.*(ringkex|script)/i);
  });
});

test("the manual's command for pnpm installs a git URL", async (context) => {
  const commit = (await capture('git', ['rev-parse', 'HEAD'], { cwd: repository })).trim();
  const args = [
    ...typed('docs/platforms.md', 'pnpm', `${url}#${commit}`),
    '--store-dir',
    join(work, 'store'),
  ];
  await install(context, [tool('pnpm/bin/pnpm.cjs'), ...args]);
});
