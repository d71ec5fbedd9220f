/** Runs before each *.backends.test.mjs file: skips its tests where this backend cannot load. */
import { backend } from 'ringkex';
import { beforeEach } from 'vitest';
import { need } from '../../support/needs.mjs';
import { enableRelaxedSimd } from '../../support/relaxed.mjs';

const wanted = process.env.RINGKEX_BACKEND;
enableRelaxedSimd();

try {
  backend();
} catch (error) {
  if (error.code !== 'UNAVAILABLE' || wanted !== 'native') throw error;
  // A file may use the package while it lists its tests, before any of them can be skipped.
  process.env.RINGKEX_BACKEND = 'wasm';
}

beforeEach((context) => {
  need(context, backend() === wanted, `the ${wanted} backend`);
});
