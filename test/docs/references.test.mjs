/** Whatever the manual or a comment names must exist. */
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, PATHS, read } from './pages.mjs';
import { brokenLinks, missingCommands, missingInComments, missingPaths } from './references.mjs';

const faultsOf = (page, markdown) => [
  ...brokenLinks(page, markdown),
  ...missingPaths(markdown),
  ...missingCommands(markdown),
];

test.for(PAGES)('the links, paths and commands of %s exist', (page) => {
  expect(faultsOf(page, read(page))).toEqual([]);
});

test('the README links to every page for users, and the development page to the rest', () => {
  const linked = ['README.md', 'docs/internals/development.md'].flatMap((index) =>
    [...read(index).matchAll(/\]\(([^)#]+)/g)].map(([, link]) => posix.join(index, '..', link)),
  );
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});

test('the files that comments name exist', () => {
  const sources = PATHS.filter(
    (path) => /\.(c|h|mjs|ts)$/.test(path) && !/^(dist|wasm\/modules|ts\/generated)\//.test(path),
  );
  expect(sources).toContain('ts/kem/sentinel.ts');
  const faults = sources.flatMap((path) =>
    missingInComments(read(path)).map((name) => `${path}: ${name}`),
  );
  expect(faults).toEqual([]);
});

test('planted faults are caught, and their sound neighbours are not', () => {
  const page = [
    '# A `title`, here',
    '[a](api.md#errors) [b](#a-title-here) [c](../LICENSE) [d](https://example.com/x)',
    '[e](gone.md) [f](api.md#gone) [g](#gone)',
    '`core-c/ops` `ops/*.mjs` `core-c/ops/<module>.mjs` `core-c/gone` `gone.h` `gone_*.c`',
    '`npm run build` `npm run gone`',
    '```sh\nnode tools/gone.mjs\n```',
  ].join('\n\n');
  expect(faultsOf('docs/planted.md', page)).toEqual([
    ...['gone.md', 'api.md#gone', '#gone'],
    ...['core-c/gone', 'gone.h', 'gone_*.c', 'tools/gone.mjs'],
    'gone',
  ]);
  const source = ['/* See docs/api.md and docs/gone.md. */', '// As in gone.c, and not base.h.'];
  expect(missingInComments(source.join('\n'))).toEqual(['docs/gone.md', 'gone.c']);
});
