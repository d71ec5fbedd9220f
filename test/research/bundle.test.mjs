import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot, root } from '../../tools/lib/project.mjs';

/** Which traces of the research schemes a browser bundle of these entry points holds. */
async function traces(...entries) {
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: entries.map((name) => `export * from '${name}';`).join('\n'),
      resolveDir: root,
    },
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  return {
    files: Object.keys(metafile.inputs).some((path) => /dist\/.*research/.test(path)),
    names: /newhope|nttru/i.test(outputFiles[0].text),
  };
}

test('a bundle of ringkex holds nothing of ringkex/research', async () => {
  expect(await traces('ringkex', 'ringkex/fallback')).toEqual({ files: false, names: false });
  expect(await traces('ringkex', 'ringkex/research')).toEqual({ files: true, names: true });
});

test('the WASM modules of the standard schemes export none of its operations', () => {
  const exportsThem = (name) =>
    WebAssembly.Module.exports(
      new WebAssembly.Module(readFileSync(fromRoot(`wasm/modules/${name}.wasm`))),
    ).some((entry) => /newhope|nttru/.test(entry.name));
  expect(['mlkem', 'xwing', 'research'].map(exportsThem)).toEqual([false, false, true]);
});
