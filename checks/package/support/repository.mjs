/** A repository of the working tree, so that changes are tested before they are committed. */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findProgram, fromRoot, root } from '../../../tools/lib/project.mjs';
import { work } from './project.mjs';

export const repository = join(work, 'repository');
export const url = `git+${pathToFileURL(repository)}`;

export const NO_TOOLCHAIN = {
  CC: join(work, 'no-compiler'),
  RINGKEX_TOOLS: join(work, 'no-tools'),
};

/** The same, with a PATH that leads to no clang either. */
export function withoutCompilers() {
  const PATH = mkdtempSync(join(work, 'path-'));
  for (const name of ['node', 'npm', 'sh']) symlinkSync(findProgram(name), join(PATH, name));
  return { ...NO_TOOLCHAIN, PATH };
}

export function makeRepository() {
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' });
  for (const file of git(root, 'ls-files', '-zco', '--exclude-standard').split('\0')) {
    if (file && existsSync(fromRoot(file))) cpSync(fromRoot(file), join(repository, file));
  }
  git(repository, 'init', '-q');
  git(repository, 'add', '-A');
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  git(repository, ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Snapshot');
}
