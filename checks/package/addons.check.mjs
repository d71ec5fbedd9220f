/** The addons in the tarball. `npm run test:targets` runs the others at length. */
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { findCrossCompiler } from '../../tools/compile/compile.mjs';
import { findProgram } from '../../tools/lib/project.mjs';
import { NAMES, TARGETS, addonFile } from '../../tools/targets/table.mjs';
import { need } from '../../support/needs.mjs';
import { TARBALL_LIMIT } from '../../support/sizes.mjs';
import { installed, tarball } from './support/project.mjs';

beforeEach(async (context) => void need(context, await findCrossCompiler(), 'clang with lld'));

const pathOf = (name) => join(installed, addonFile(name));

test('it has an addon for each target, and is within its limit', () => {
  const files = NAMES.map((name) => basename(addonFile(name)));
  const shipped = readdirSync(join(installed, 'dist/native'));
  expect(shipped.filter((file) => file.endsWith('.node'))).toEqual(files.sort());
  expect(statSync(tarball).size).toBeLessThan(TARBALL_LIMIT);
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
