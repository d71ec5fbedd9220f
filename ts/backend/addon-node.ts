/** Takes the place of addon.ts in the CommonJS build. */
import type * as fs from 'node:fs';
import { allowed, snapshotBuilder } from './platform-node.js';

/**
 * The build appends a word that makes the addon's 32-bit words sum to -1. The system's loader does
 * not survive a file that is cut short, and would run one that is damaged.
 */
function isIntact(file: Uint8Array): boolean {
  const words = new Int32Array(new Uint8Array(file).buffer, 0, file.length >> 2);
  let sum = 0;
  for (let i = 0; i < words.length; i++) sum = (sum + words[i]!) | 0;
  return sum === -1;
}

export function loadAddon(): object {
  if (typeof process !== 'object') throw new Error('the addon needs Node');
  if (snapshotBuilder()) throw new Error('a startup snapshot cannot hold an addon');
  // Not `__dirname`, in whose place a bundler may write the build machine's path.
  const folder = module.path;
  // In a bundle, the addon's relative path would lead to somebody else's folder.
  if (
    typeof folder !== 'string' ||
    !(folder.endsWith('/dist/node') || folder.endsWith('\\dist\\node'))
  ) {
    throw new Error('a bundle does not carry the addon; mark ringkex as external');
  }
  // The table of targets names each addon so. A machine that it does not list finds no file.
  const path = `${folder}/../native/ringkex-${process.platform}-${process.arch}.node`;
  if (!allowed({ name: 'read', path }) || !allowed({ name: 'ffi', path })) {
    throw new Error('Deno needs --allow-read and --allow-ffi for the addon');
  }
  let files: typeof fs;
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    files = require('node:fs') as typeof fs;
  } catch {
    // Browser bundlers pass over a built-in module only when it is required inside a try.
    throw new Error('the addon needs node:fs');
  }
  if (!files.existsSync(path)) {
    const note = `${path}.txt`;
    const why = files.existsSync(note) ? files.readFileSync(note, 'utf8').trim() : undefined;
    throw new Error(why ? `the addon was not built: ${why}` : `there is no addon at ${path}`);
  }
  if (!isIntact(files.readFileSync(path))) throw new Error(`${path} is damaged or was altered`);
  const addon = { exports: {} };
  process.dlopen(addon, path);
  return addon.exports;
}
