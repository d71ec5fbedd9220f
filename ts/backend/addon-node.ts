/** Takes the place of addon.ts in dist/node. */
import { type ErrorCode, RingkexError } from '../check/errors.js';
import { distFolder, nodeFs } from './files-esm.js';
import { allowed, snapshotBuilder } from './platform-node.js';

/** What the build has written beside each addon, or in its place. */
interface BuildNote {
  leastBytes: number;
  notBuilt?: string;
}

type Operation = (...args: unknown[]) => number;

/** The addon throws plain errors that carry our codes. */
const withOwnErrors =
  (operation: Operation): Operation =>
  (...args) => {
    try {
      return operation(...args);
    } catch (error) {
      const { code, message } = error as { code?: ErrorCode; message: string };
      throw code ? new RingkexError(code, message) : error;
    }
  };

/** The addon's operations. Throws the reason if it will not load. */
export function loadAddon(): object {
  if (typeof process !== 'object') throw new Error('the addon needs Node');
  if (snapshotBuilder()) throw new Error('a startup snapshot cannot hold an addon');
  const dist = distFolder();
  if (!dist) throw new Error('no bundle carries the addon: mark ringkex as external');

  const folder = `${dist}native${dist.slice(-1)}`;
  const name = `${folder}ringkex-${process.platform}-${process.arch}`;
  const path = `${name}.node`;
  if (!allowed({ name: 'read', path: folder }) || !allowed({ name: 'ffi', path })) {
    throw new Error('Deno needs --allow-read and --allow-ffi for the addon');
  }
  const { existsSync, readFileSync, statSync } = nodeFs();
  if (!existsSync(`${name}.json`)) throw new Error(`there is no addon at ${path}`);
  const { leastBytes, notBuilt } = JSON.parse(readFileSync(`${name}.json`, 'utf8')) as BuildNote;
  if (notBuilt) throw new Error(`the addon was not built: ${notBuilt}`);
  // The system's loader would kill the process when it touched a page past the file's end.
  if (statSync(path).size < leastBytes) throw new Error(`${path} is cut short`);

  const addon = { exports: {} as Record<string, Operation> };
  process.dlopen(addon, path);
  return Object.fromEntries(
    Object.entries(addon.exports).map(([key, operation]) => [key, withOwnErrors(operation)]),
  );
}
