/**
 * A test file's name decides when it runs. `*.c.test.mjs`, `*.browser.test.mjs` and
 * `*.peers.test.mjs` belong to the tier of that name, and every other file to the quick tier.
 * A file with `.backends.` in its name runs once on each backend.
 */
import { defineConfig } from 'vitest/config';
import { fromRoot } from '../tools/lib/project.mjs';

const tier = process.env.RINGKEX_TIER ?? 'quick';
const ending = tier === 'quick' ? 'test.mjs' : `${tier}.test.mjs`;
const exclude = ['**/node_modules/**'];
if (tier === 'quick') exclude.push('**/*.{c,browser,peers}.test.mjs');
const everyBackend = `**/*.backends.${ending}`;

/** Tests import the built package by its public names. */
const project = (name, test) => ({
  resolve: {
    alias: [
      { find: /^ringkex$/, replacement: fromRoot('dist/node/entry/index.js') },
      { find: /^ringkex\/([\w/]+)$/, replacement: fromRoot('dist/node/entry/$1.js') },
    ],
  },
  test: {
    name,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    server: { deps: { external: [/\/dist\//, /\/tools\//] } },
    ...test,
  },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('once', {
        include: [`**/*.${ending}`, `../bench/*.${ending}`],
        exclude: [...exclude, everyBackend],
      }),
      ...['native', 'wasm', 'js'].map((backend) =>
        project(backend, {
          include: [everyBackend],
          exclude,
          env: { RINGKEX_BACKEND: backend },
          setupFiles: ['lib/backend-setup.mjs'],
        }),
      ),
    ],
  },
});
