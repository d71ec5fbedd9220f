/** What the object cache does with warnings, and with headers that a macro names. */
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { compile, findCompiler } from '../../tools/compile/compile.mjs';
import { fromRoot } from '../../tools/lib/project.mjs';
import { need } from '../support/needs.mjs';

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

async function build(context, text, { strict, inCi }) {
  const cc = need(context, await findCompiler(process.env.CC || 'cc'), 'a C compiler');
  if (inCi) vi.stubEnv('CI', 'true');
  vi.stubEnv('RINGKEX_WERROR', strict ? '1' : '');
  writeFileSync(join(folder, 'one.c'), text);
  objects.push(...(await compile(cc, [join(folder, 'one.c')], [])));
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

test("the project's CI builds strictly", () => {
  expect(readFileSync(fromRoot('.ci/run'), 'utf8')).toMatch(/^export RINGKEX_WERROR=1\b/m);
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

test('a change to a header that a macro names gives a new object', async (context) => {
  const text = '#define CHOICE "choice.h"\n#include CHOICE\n';
  writeFileSync(join(folder, 'choice.h'), CLEAN);
  const before = await build(context, text, { strict: true });
  writeFileSync(join(folder, 'choice.h'), CLEAN.replace('1', '2'));
  expect(await build(context, text, { strict: true })).not.toBe(before);
});
