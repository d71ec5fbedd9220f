/** What the object cache does with warnings, and with edits. */
import { cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { compile, findCompiler } from '../../tools/compile/compile.mjs';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { HOST, findTarget } from '../../tools/targets/table.mjs';
import { need } from '../../support/needs.mjs';

const CLEAN = 'int one(void) { return 1; }\n';
const WARNS = 'int one(void) { int spare; return 1; }\n';

let folder, objects, warn;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'ringkex-'));
  objects = [];
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
});

afterEach(() => {
  for (const path of [folder, ...objects]) rmSync(path, { recursive: true, force: true });
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function build(context, text, { strict, inCi, flags = [] }) {
  const cc = need(context, await findCompiler(process.env.CC || 'cc'), 'a C compiler');
  if (inCi) vi.stubEnv('CI', 'true');
  vi.stubEnv('RINGKEX_WERROR', strict ? '1' : '');
  writeFileSync(join(folder, 'one.c'), text);
  objects.push(...(await compile(cc, [join(folder, 'one.c')], flags)));
  return objects.at(-1);
}

test("a user's build shows a warning once and goes on, in the user's own CI too", async (context) => {
  const object = await build(context, WARNS, { strict: false, inCi: true });
  expect(await build(context, WARNS, { strict: false })).toBe(object);
  expect(statSync(object).size).toBeGreaterThan(0);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('spare')]]);
});

test("a strict build fails on a warning, even after a user's build has cached it", async (context) => {
  await build(context, WARNS, { strict: false });
  await expect(build(context, WARNS, { strict: true })).rejects.toThrow('spare');
});

test('both kinds of build share the object of a clean source', async (context) => {
  const object = await build(context, CLEAN, { strict: false });
  const { ino } = statSync(object);
  expect(await build(context, CLEAN, { strict: true })).toBe(object);
  expect(statSync(object).ino).toBe(ino);
  expect(warn).not.toHaveBeenCalled();
});

test("an error fails a user's build", async (context) => {
  const broken = 'int one(void) { return missing; }\n';
  await expect(build(context, broken, { strict: false })).rejects.toThrow('missing');
});

/** Ways for the compiler to reach `header`: the source's text, and further flags. */
const ROUTES = {
  'in quotes': (header) => [`#include "${header}"`],
  'in angle brackets': (header) => [`#include <${header}>`, [`-I${folder}`]],
  'as a system header': (header) => [`#include <${header}>`, ['-isystem', folder]],
  'by a macro': (header) => [`#define CHOICE "${header}"\n#include CHOICE`],
  'by a macro in a flag': (header) => ['#include CHOICE', [`-DCHOICE="${header}"`]],
  'by a flag': (header) => ['', ['-include', join(folder, header)]],
  'after a comment': (header) => [`/* First. */ #include "${header}"`],
  'through a macro of another header': (header) => {
    writeFileSync(join(folder, 'outer.h'), `#define PICK(a, b) b\n#include PICK(0, "${header}")\n`);
    return ['#include "outer.h"'];
  },
};

test.for(Object.keys(ROUTES))('an edit to a header named %s is compiled', async (how, context) => {
  const header = 'odd $name #1.h';
  const [text, flags] = ROUTES[how](header);
  const withHeader = (content) => {
    writeFileSync(join(folder, header), content);
    return build(context, `${text}\n`, { strict: true, flags });
  };
  const before = await withHeader(CLEAN);
  expect(await withHeader(CLEAN)).toBe(before);
  const after = await withHeader(CLEAN.replace('1', '2'));
  expect(readFileSync(after)).not.toEqual(readFileSync(before));
  await expect(withHeader('#error edited\n')).rejects.toThrow('edited');
});

test('an edit to any header of AES-GCM fails a build that was up to date', async (context) => {
  const cc = need(context, await findCompiler(process.env.CC || 'cc'), 'a C compiler');
  const { flags } = need(context, findTarget(HOST), 'an addon for this machine');
  cpSync(fromRoot('core-c'), folder, { recursive: true });
  const source = join(folder, 'sym/aes_gcm.c');
  // The folder for quoted names is searched before the project's own.
  const all = [...flags, '-iquote', folder];
  objects.push(...(await compile(cc, [source], all)));
  const preprocessed = await capture(cc.program, [...all, '-Ibuild/generated', '-E', source]);
  const read = new Set(preprocessed.match(/(?<=^# \d+ ")[^"]+/gm));
  const headers = [...read].filter((file) => file.startsWith(folder));
  expect(headers.length).toBeGreaterThan(5);
  for (const header of headers) {
    const text = readFileSync(header, 'utf8');
    writeFileSync(header, `#include "edited"\n${text}`);
    await expect(compile(cc, [source], all), header).rejects.toThrow('edited');
    writeFileSync(header, text);
  }
});
