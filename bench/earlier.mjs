/** Builds another commit apart from this tree, with that commit's own build command. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, root, run } from '../tools/lib/project.mjs';

/** The full name of the commit that a revision stands for, or undefined if there is none. */
export function findCommit(revision) {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const { status, stdout } = spawnSync('git', args, { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

function unpack(commit, folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const archive = execFileSync('git', ['archive', commit], { cwd: root, maxBuffer: Infinity });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
}

/** Returns the folder of the built commit. It is kept, so each commit is built once. */
export function buildCommit(commit) {
  const folder = fromRoot('build/against', commit);
  const finished = join(folder, 'built.stamp');
  if (existsSync(finished)) return folder;
  console.error(`Building ${commit} in ${folder}`);
  unpack(commit, folder);
  // With another lock file, the commit's build installs its own packages.
  const lockIn = (tree) => readFileSync(join(tree, 'package-lock.json'));
  if (lockIn(folder).equals(lockIn(root))) {
    symlinkSync(fromRoot('node_modules'), join(folder, 'node_modules'), 'junction');
  }
  if (!run('npm', ['run', 'build'], { cwd: folder, shell: process.platform === 'win32' })) {
    throw new Error(`npm run build failed in ${folder}`);
  }
  writeFileSync(finished, '');
  return folder;
}
