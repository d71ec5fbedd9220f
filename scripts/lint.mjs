/** Linters, format checks and the type check. With --fix, rewrites what it can. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findProgram, fromRoot, installPackages, root, run } from './lib/project.mjs';
import { setUp } from './lib/setup.mjs';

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

/** @type {(name: string, args: string[]) => boolean} */
function optional(name, args) {
  if (findProgram(name)) return run(name, args);
  console.error(`Skipped: ${name} is not installed.`);
  return !process.env.CI;
}

/** @type {Record<string, () => boolean>} */
const checks = {
  prettier: () =>
    run('node_modules/.bin/prettier', [fix ? '--write' : '--check', '--log-level=warn', '.']),
  eslint: () => run('node_modules/.bin/eslint', ['--max-warnings=0', ...(fix ? ['--fix'] : [])]),
  tsc: () => run('node_modules/.bin/tsc', []),
  'clang-format': () =>
    run('test/node_modules/.bin/clang-format', [
      ...(fix ? ['-i'] : ['--dry-run', '-Werror']),
      ...files('*.c', '*.h'),
    ]),
  shellcheck: () => optional('shellcheck', files('.ci/*', '*.sh')),
};

for (const [name, check] of Object.entries(checks)) {
  const passed = check();
  console.log(`${name}: ${passed ? 'clean' : 'FAILED'}`);
  if (!passed) process.exitCode = 1;
}
