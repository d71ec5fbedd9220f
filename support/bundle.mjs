/** Bundles a program as a user of esbuild would. */
import { brotliCompressSync } from 'node:zlib';
import { build } from 'esbuild';

/** Resolves to the code and the files that it draws on. A warning fails. */
export async function bundle(contents, resolveDir, options) {
  const { outputFiles, warnings, metafile } = await build({
    stdin: { contents, resolveDir },
    bundle: true,
    write: false,
    metafile: true,
    logLevel: 'silent',
    ...options,
  });
  if (warnings.length > 0) throw new Error(warnings.map(({ text }) => text).join('\n'));
  const [{ inputs }] = Object.values(metafile.outputs);
  const { text } = outputFiles[0];
  return {
    text,
    files: Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
  };
}

/** Resolves to the bytes that a page downloads for a program: minified, and after brotli. */
export async function downloadSize(contents, resolveDir) {
  const { text } = await bundle(contents, resolveDir, { minify: true, format: 'esm' });
  return brotliCompressSync(text).length;
}
