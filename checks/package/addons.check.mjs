/** The addons in the tarball. `npm run test:targets` runs the others at length. */
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { findCrossCompiler } from '../../tools/compile/compile.mjs';
import { findProgram } from '../../tools/lib/project.mjs';
import { NAMES, TARGETS, addonFile } from '../../tools/targets/table.mjs';
import { need } from '../../support/needs.mjs';
import { ADDON, installed, needAddon, script, tarball } from './support/project.mjs';

beforeEach(async (context) => void need(context, await findCrossCompiler(), 'clang with lld'));

const pathOf = (name) => join(installed, addonFile(name));

test('it has an addon for each target, and is under 2.5 MB', () => {
  const files = NAMES.map((name) => basename(addonFile(name)));
  expect(readdirSync(join(installed, 'dist/native'))).toEqual(files.sort());
  expect(statSync(tarball).size).toBeLessThan(2_500_000);
});

test('a program reads no addon but its own', async (context) => {
  needAddon(context);
  const read = await script(`import fs from 'node:fs';
    const { readFileSync } = fs;
    const paths = [];
    fs.readFileSync = (path, options) => (paths.push(String(path)), readFileSync(path, options));
    (await import('ringkex')).backend();
    console.log(JSON.stringify(paths.filter((path) => path.endsWith('.node'))));`);
  expect(read).toEqual([join(installed, ADDON)]);
});

test.for(TARGETS.filter(({ system }) => system === 'linux').map(({ name }) => name))(
  '%s is bound to no libc',
  (name, context) => {
    const readelf = need(context, findProgram('readelf'), 'readelf');
    const text = execFileSync(readelf, ['-dsVW', pathOf(name)], { encoding: 'utf8' });
    expect(text).not.toMatch(/NEEDED|GLIBC/);
    expect(text, 'a late binding would leave registers on the stack').toContain('BIND_NOW');
    const wanted = [...text.matchAll(/ UND (\w+)/g)].map(([, symbol]) => symbol);
    expect(wanted).toContain('napi_create_function');
    const inEveryLibc = /^(napi_\w+|malloc|free|get(auxval|env|random)|mem(cpy|set|move))$/;
    expect(wanted.filter((symbol) => !inEveryLibc.test(symbol))).toEqual([]);
  },
);

test('win32-x64 needs only libraries that Windows has, and probes its stack', () => {
  const text = readFileSync(pathOf('win32-x64'), 'latin1');
  const libraries = ['advapi32.dll', 'kernel32.dll', 'ntdll.dll', 'ucrtbase.dll'];
  expect(text.match(/\w+\.(dll|exe)\b/g).sort()).toEqual(libraries);
  expect(text).toContain('__chkstk');
});
