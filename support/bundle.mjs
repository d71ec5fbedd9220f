/** Bundles a program as a user of esbuild would. */
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

/** Resolves to the code, the files that it draws on, and the gzipped size. A warning fails. */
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
    gzipped: gzipSync(text, { level: 9 }).length,
  };
}
