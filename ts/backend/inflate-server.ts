/**
 * Reads a compressed translation. A bundled server must hold it for `node --jitless`, and seldom
 * runs it: see tools/bundle/server.mjs.
 */
import { compileFunction } from 'node:vm';
import { brotliDecompressSync } from 'node:zlib';
import type { Translation } from './select.js';

/** `text` is a constant of the build. It is compiled as Node compiles any CommonJS file. */
export function inflate(text: string): Translation {
  const file = { exports: {} };
  compileFunction(brotliDecompressSync(Buffer.from(text, 'base64')).toString(), ['module'])(file);
  return file.exports as Translation;
}
