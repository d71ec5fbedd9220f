/** A scratch folder in which `ringkex` resolves to this checkout's build, as it would once installed. */
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../tools/lib/project.mjs';

/** The folder is removed when the test ends. */
export function createApp(context) {
  const folder = mkdtempSync(join(tmpdir(), 'ringkex-app-'));
  context.onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/ringkex'), 'junction');
  return folder;
}
