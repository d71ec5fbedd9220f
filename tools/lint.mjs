/** Linters, format checks and the type check. With --fix, rewrites what it can. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import {
  findProgram,
  fromRoot,
  installPackages,
  root,
  run,
  toolsDirectory,
} from './lib/project.mjs';
import { setUp } from './setup.mjs';

const fix = process.argv.includes('--fix');
await setUp();
installPackages('test');
installPackages('demo/rivals');

/** @type {(...patterns: string[]) => string[]} */
const files = (...patterns) =>
  execFileSync('git', ['ls-files', '-co', '--exclude-standard', ...patterns], {
    cwd: root,
    encoding: 'utf8',
  })
    .split('\n')
    .filter((file) => file && existsSync(fromRoot(file)));

/**
 * Calls `check` with a program from the PATH or from .ci/install. Without it, skips, or fails in CI.
 * @type {(name: string, check: (program: string) => boolean) => boolean}
 */
function using(name, check) {
  const program = findProgram(name);
  if (program) return check(program);
  console.error(`Skipped: ${name} is not installed.`);
  return !process.env.CI;
}

/**
 * Runs a program from an npm package. On Windows it is a batch file, which needs a shell.
 * @type {(name: string, args: string[]) => boolean}
 */
const fromNpm = (name, args) => run(name, args, { shell: process.platform === 'win32' });

/** @type {(gofmt: string) => boolean} */
function goIsFormatted(gofmt) {
  const args = [fix ? '-w' : '-d', ...files('*.go')];
  const { status, stdout } = spawnSync(gofmt, args, { cwd: root, encoding: 'utf8' });
  process.stdout.write(stdout);
  return status === 0 && stdout === '';
}

process.env.PATH = [
  ...['.', 'test'].map((folder) => fromRoot(folder, 'node_modules/.bin')),
  process.env.PATH,
  ...['go', 'rust'].map((name) => join(toolsDirectory, name, 'bin')),
].join(delimiter);

/** Runs cargo in each crate. @type {(args: string[]) => boolean} */
const inCrates = (args) =>
  using('cargo', (cargo) =>
    files('*/Cargo.toml')
      .map((manifest) => run(cargo, args, { cwd: fromRoot(dirname(manifest)) }))
      .every(Boolean),
  );

/** @type {Record<string, () => boolean>} */
const checks = {
  prettier: () => fromNpm('prettier', [fix ? '--write' : '--check', '--log-level=warn', '.']),
  eslint: () => fromNpm('eslint', ['--max-warnings=0', ...(fix ? ['--fix'] : [])]),
  tsc: () => fromNpm('tsc', []),
  'clang-format': () =>
    fromNpm('clang-format', [
      ...(fix ? ['-i'] : ['--dry-run', '-Werror']),
      ...files('*.c', '*.h', '*.java'),
    ]),
  shellcheck: () => using('shellcheck', (program) => run(program, files('.ci/*', '*.sh'))),
  gofmt: () => using('gofmt', goIsFormatted),
  'go vet': () => using('go', (go) => run(go, ['vet', ...files('*.go')])),
  rustfmt: () => inCrates(['fmt', ...(fix ? [] : ['--check'])]),
  clippy: () => inCrates(['clippy', '--quiet', '--locked', '--', '-D', 'warnings']),
};

for (const [name, check] of Object.entries(checks)) {
  const passed = check();
  console.log(`${name}: ${passed ? 'clean' : 'FAILED'}`);
  if (!passed) process.exitCode = 1;
}
