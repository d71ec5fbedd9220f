/** What to do when a compiler, browser, rival or vector file is missing. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, fromRoot, toolsDirectory } from '../tools/lib/project.mjs';

/** Returns `found`. If there is none, skips the test visibly, or fails it in CI. */
export function need(context, found, what) {
  if (found) return found;
  if (process.env.CI) throw new Error(`${what} is missing, and CI must have it`);
  console.warn(`Skipped: ${what} is missing`);
  return context.skip(`${what} is missing`);
}

export const vectorsDirectory = fromRoot('../shared/vectors');

/** A public vector file, parsed if it is JSON. Its absence is treated as `need` treats any. */
export function vectors(context, name) {
  const path = join(vectorsDirectory, name);
  need(context, existsSync(path), `../shared/vectors/${name}`);
  return name.endsWith('.json') ? JSON.parse(readFileSync(path, 'utf8')) : readFileSync(path);
}

/** Node 26, which has ML-KEM and X-Wing built in. */
export function findNode26() {
  if (parseInt(process.versions.node) >= 26) return process.execPath;
  return [process.env.NODE26, join(toolsDirectory, 'node-26/bin/node')].find(
    (path) => path && existsSync(path),
  );
}

export const findChromium = () =>
  process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
export const findFirefox = () => process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox');
