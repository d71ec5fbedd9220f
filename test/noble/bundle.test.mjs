import { expect, test } from 'vitest';
import { root } from '../../tools/lib/project.mjs';
import { bundle } from '../../support/bundle.mjs';

test.for([
  ['ml_kem768', ['mlkem']],
  ['XWing', ['xwing']],
  ['MLKEM768P256, ml_kem1024_p384', ['nist']],
  ['PARAMS', []],
])('a bundle of %s holds only the modules %j', async ([names, modules]) => {
  const source = `export { ${names} } from 'ringkex/noble';`;
  const { files } = await bundle(source, root, { format: 'esm' });
  expect(files.flatMap((file) => /(\w+)\.web\.js$/.exec(file)?.[1] ?? [])).toEqual(modules);
});
