import { expect, test } from 'vitest';
import { escapes, folderCycles, projectImports } from './imports.mjs';

const imports = projectImports();

test('no folder imports one that imports it', () => {
  expect(folderCycles(imports)).toEqual([]);
});

test('nothing that is shipped imports the tools, or anything else that is not', () => {
  expect(escapes(imports)).toEqual([]);
});

test.for([
  ['tools/setup.mjs', 'bench/run.mjs', 'tools/ -> bench/ -> tools/'],
  ['ts/check/bytes.ts', 'ts/kem/kem.ts', 'ts/check/ -> ts/kem/ -> ts/check/'],
  ['core-c/vec/vec.h', 'core-c/arith/kred32.h', 'core-c/vec/ -> core-c/arith/ -> core-c/vec/'],
])('a planted import from %s to %s is a cycle', ([from, to, cycle]) => {
  expect(folderCycles([...imports, [from, to]])).toContain(cycle);
});

test('a planted import of the tools is seen', () => {
  const planted = ['ts/kem/kem.ts', 'tools/lib/project.mjs'];
  expect(escapes([...imports, planted])).toEqual([planted]);
});
