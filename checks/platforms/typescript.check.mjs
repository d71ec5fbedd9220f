/** The declarations under the oldest compiler, and on each side of generic typed arrays. */
import { describe, test } from 'vitest';
import { fromNpm } from '../../support/download.mjs';
import { EVERY_ENTRY, compile, typedProgram } from '../package/support/compile.mjs';

const RESOLUTIONS = {
  node16: { module: 'node16' },
  bundler: { module: 'esnext', moduleResolution: 'bundler', lib: ['esnext', 'dom'] },
  node10: { module: 'commonjs', moduleResolution: 'node' },
};

describe.for(['5.0.4', '5.6.3', '5.7.3'])('TypeScript %s', (version) => {
  test.for(Object.keys(RESOLUTIONS))('%s: takes and refuses the same', async (resolution) => {
    const tsc = await fromNpm(`typescript@${version}`, 'bin/tsc');
    const files = { 'a.mts': typedProgram(), 'b.ts': EVERY_ENTRY };
    const options = { ...RESOLUTIONS[resolution], skipDefaultLibCheck: true };
    if (resolution === 'node16') files['c.cts'] = typedProgram();
    await compile(`ts-${version}-${resolution}`, tsc, files, options);
  });
});
