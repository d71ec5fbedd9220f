/** Takes the place of addon.ts in the CommonJS build. */
import type * as fs from 'node:fs';
import { allowed, snapshotBuilder } from './platform-node.js';

/** The addon's one export. It checks the rest of its file, and gives nothing if that is damaged. */
type Gate = (file: Uint8Array) => object | undefined;

/** Whether the system may load the file and run its gate. tools/targets/checksum.mjs has the layout. */
function isSafeToLoad(file: Uint8Array): boolean {
  const length = file.length / 4;
  const words = new Int32Array(file.buffer, file.byteOffset, file.length >> 2);
  if (words[length - 3] !== length) return false;
  let sum = 0;
  for (let bound = length - 15; bound < length - 3; bound += 2) {
    const end = Math.min(words[bound + 1]!, length);
    let i = words[bound]! >>> 0;
    // The interpreter spends as long on a turn of the loop as on a word.
    for (; i + 3 < end; i += 4) {
      sum = (sum + words[i]! + words[i + 1]! + words[i + 2]! + words[i + 3]!) | 0;
    }
    for (; i < end; i++) sum = (sum + words[i]!) | 0;
  }
  return sum === -1;
}

export function loadAddon(): object {
  if (typeof process !== 'object') throw new Error('the addon needs Node');
  if (snapshotBuilder()) throw new Error('a startup snapshot cannot hold an addon');
  // Not `__dirname`, in whose place a bundler may write the build machine's path.
  const folder = module.path;
  const { platform, arch } = process;
  const slash = platform === 'win32' ? '\\' : '/';
  // In a bundle, the addon's relative path would lead to somebody else's folder.
  if (typeof folder !== 'string' || !folder.endsWith(`${slash}dist${slash}node`)) {
    throw new Error('a bundle does not carry the addon; mark ringkex as external');
  }
  // The table of targets names each addon so. A machine that it does not list finds no file.
  const path = `${folder.slice(0, -'node'.length)}native${slash}ringkex-${platform}-${arch}.node`;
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
  let file: Uint8Array;
  try {
    file = files.readFileSync(path);
  } catch (cause) {
    if (files.existsSync(path)) throw cause;
    const note = `${path}.txt`;
    const why = files.existsSync(note) && files.readFileSync(note, 'utf8').trim();
    const message = why ? `the addon was not built: ${why}` : `there is no addon at ${path}`;
    throw new Error(message, { cause });
  }
  if (isSafeToLoad(file)) {
    const addon = { exports: {} };
    process.dlopen(addon, path);
    const operations = (addon.exports as Gate)(file);
    if (operations) return operations;
  }
  throw new Error(`${path} is damaged or was altered`);
}
