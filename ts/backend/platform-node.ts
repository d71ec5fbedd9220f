/**
 * `#platform` for Node. It also runs in Bun, in Deno, under Jest and inside server bundles, so it
 * touches nothing of Node's until a backend is chosen.
 */
import type * as v8 from 'node:v8';

export const MAY_HAVE_ADDON: boolean = true;

interface DenoGlobal {
  Deno?: { permissions: { querySync(permission: object): { state: string } } };
}

/** Deno would stop to ask for a permission that it has not been given. */
export function allowed(permission: object): boolean {
  const { Deno } = globalThis as DenoGlobal;
  return !Deno || Deno.permissions.querySync(permission).state === 'granted';
}

export function demandedBackend(): string | undefined {
  if (typeof process !== 'object') return undefined;
  if (!allowed({ name: 'env', variable: 'RINGKEX_BACKEND' })) return undefined;
  return process.env.RINGKEX_BACKEND || undefined;
}

/** Node's snapshot API, if it is building one. It then has no WebAssembly, which is quicker to see. */
export function snapshotBuilder(): typeof v8.startupSnapshot | undefined {
  if (typeof WebAssembly === 'object') return undefined;
  try {
    // A snapshot is built from one CommonJS file, so where this matters there is a `require`.
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    const { startupSnapshot } = require('node:v8') as typeof v8;
    return startupSnapshot.isBuildingSnapshot() ? startupSnapshot : undefined;
  } catch {
    return undefined;
  }
}

export function beforeSnapshot(action: () => void): void {
  snapshotBuilder()?.addSerializeCallback(action);
}

/** Zeroing an array costs a third as much as AES-GCM does, which shows from about this length. */
const LEAST_UNFILLED = 2 ** 14;

export function unfilledBytes(length: number): Uint8Array<ArrayBuffer> {
  if (length < LEAST_UNFILLED || typeof Buffer !== 'function') return new Uint8Array(length);
  const { buffer } = Buffer.allocUnsafeSlow(length);
  // Under Jest the buffer is another realm's.
  const isOwn = buffer instanceof ArrayBuffer && buffer.byteLength === length;
  return isOwn ? new Uint8Array(buffer) : new Uint8Array(length);
}
