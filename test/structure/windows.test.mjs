/** What a clone needs in order to build on Windows. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { capture, findProgram, fromRoot, writeIfChanged } from '../../tools/lib/project.mjs';
import { need } from '../../support/needs.mjs';
import { temporaryPath } from '../../support/workload/record.mjs';

test('a program is found by its name without .exe', () => {
  const folder = temporaryPath();
  writeIfChanged(join(folder, 'clang.exe'), '');
  const { platform } = process;
  onTestFinished(() => {
    Object.defineProperty(process, 'platform', { value: platform });
    vi.unstubAllEnvs();
  });
  Object.defineProperty(process, 'platform', { value: 'win32' });
  vi.stubEnv('PATH', folder);
  expect(findProgram('clang')).toBe(join(folder, 'clang.exe'));
});

test('git checks out the same line endings as it does elsewhere', async (context) => {
  const git = need(context, existsSync(fromRoot('.git')) && findProgram('git'), 'a git checkout');
  const args = ['-c', 'core.autocrlf=true', 'cat-file', '--filters', 'HEAD:LICENSE'];
  expect(await capture(git, args)).toMatch(/^[^\r]+\n$/);
});
