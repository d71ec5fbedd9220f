import { defineConfig } from 'vitest/config';
import { fromRoot } from '../tools/lib/project.mjs';

const EVERY_BACKEND = '**/*.backends.test.mjs';

/** Tests import the built package by its public names. */
const project = (name, test) => ({
  resolve: {
    alias: [
      { find: /^ringkex$/, replacement: fromRoot('dist/node/index.mjs') },
      { find: /^ringkex\/([\w/]+)$/, replacement: fromRoot('dist/node/$1.mjs') },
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
        include: ['**/*.test.mjs', '../bench/*.test.mjs'],
        exclude: [EVERY_BACKEND, '**/node_modules/**'],
      }),
      ...['native', 'wasm', 'js'].map((backend) =>
        project(backend, {
          include: [EVERY_BACKEND],
          env: { RINGKEX_BACKEND: backend },
          setupFiles: ['lib/backend-setup.mjs'],
        }),
      ),
    ],
  },
});
