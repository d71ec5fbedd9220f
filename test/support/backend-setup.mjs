/** Runs before each *.backends.test.mjs file: skips its tests where this backend cannot load. */
import { backend } from 'ringkex';
import { beforeEach } from 'vitest';
import { need } from './needs.mjs';

function loads() {
  try {
    return backend() === process.env.RINGKEX_BACKEND;
  } catch (error) {
    if (error.code === 'UNAVAILABLE' && process.env.RINGKEX_BACKEND === 'native') return false;
    throw error;
  }
}

beforeEach((context) => {
  need(context, loads(), `the ${process.env.RINGKEX_BACKEND} backend`);
});
