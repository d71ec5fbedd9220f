import { expect, test } from 'vitest';
import { crossImports, escapes, folderCycles, projectImports } from './imports.mjs';

const imports = projectImports();

test('no folder imports one that imports it', () => {
  expect(folderCycles(imports)).toEqual([]);
});

test('nothing that is shipped imports the tools, or anything else that is not', () => {
  expect(escapes(imports)).toEqual([]);
});

test('nothing imports test/, checks/ or bench/ from outside', () => {
  expect(crossImports(imports)).toEqual([]);
});

test('each of those rules finds a planted import', () => {
  const planted = [
    ...imports,
    ['ts/check/bytes.ts', 'ts/kem/kem.ts'],
    ['ts/kem/kem.ts', 'test/lib/keys.mjs'],
  ];
  expect(folderCycles(planted)).toContain('ts/check/ -> ts/kem/ -> ts/check/');
  expect(escapes(planted)).toEqual([planted.at(-1)]);
  expect(crossImports(planted)).toEqual([planted.at(-1)]);
});
