/** Takes the place of platform.ts in the Node build. */
import { join } from 'node:path';

/** The addon's path from the bundle's folder, set by the build. */
declare const ADDON_PATH: string;

export function demandedBackend(): string | undefined {
  return process.env.RINGKEX_BACKEND || undefined;
}

export function loadAddon(): object {
  const addon = { exports: {} };
  process.dlopen(addon, join(__dirname, ADDON_PATH));
  return addon.exports;
}
