/**
 * Reads a module as the build for bundled servers carries it. That one file must hold the WASM, and
 * the translation too for `node --jitless`, so both are compressed: see tools/bundle/server.mjs.
 */
import { compileFunction } from 'node:vm';
import { brotliDecompressSync } from 'node:zlib';
import type { Translation } from './select.js';

export function inflate(text: string): Buffer<ArrayBuffer> {
  return brotliDecompressSync(Buffer.from(text, 'base64')) as Buffer<ArrayBuffer>;
}

/** `text` is a constant of the build. It is compiled as Node compiles any CommonJS file. */
export function inflateTranslation(text: string): Translation {
  const file = { exports: {} };
  compileFunction(inflate(text).toString(), ['module'])(file);
  return file.exports as Translation;
}
