/** Runs the examples in the docs as they stand, each as a module of its own in an empty folder. */
import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importPrivateKey } from 'ringkex/keys';
import { describe, expect, test } from 'vitest';
import { capture } from '../../tools/lib/project.mjs';
import { createApp } from '../../support/app.mjs';
import { examplesOf, unkept } from './examples.mjs';
import { PAGES, read } from './pages.mjs';

const examplesIn = (page) => examplesOf(read(page));

function run(code, cwd) {
  writeFileSync(join(cwd, 'example.mjs'), code);
  return capture(process.execPath, ['example.mjs'], { cwd });
}

describe.for(PAGES.filter((page) => examplesIn(page).length > 0))('%s', (page) => {
  test.for(examplesIn(page))('the example at line $line', async ({ code, promised }, context) => {
    expect(unkept(promised, await run(code, createApp(context)))).toEqual([]);
  });
});

test("the example's server key is private to its owner, and survives a restart", async (context) => {
  const { code } = examplesIn('docs/keys.md').find((example) =>
    example.code.includes('server.pem'),
  );
  const cwd = createApp(context);
  await run(code, cwd);
  const path = join(
    cwd,
    readdirSync(cwd).find((name) => name.endsWith('.pem')),
  );
  const seed = importPrivateKey(readFileSync(path)).toBytes();
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o077).toBe(0);
  await run(code, cwd);
  expect(importPrivateKey(readFileSync(path)).toBytes()).toEqual(seed);
});

test('an example that throws, or prints something else, is caught', async (context) => {
  const block = (code) => `\`\`\`js\n${code}\n\`\`\`\n`;
  const page = `${block('console.log(1 + 1); // 3')}<!-- not run: a sketch -->\n\n${block('...')}${block('missing();')}`;
  const [wrong, throwing, ...rest] = examplesOf(page);
  const cwd = createApp(context);
  expect(rest).toEqual([]);
  expect(unkept(wrong.promised, await run(wrong.code, cwd))).toEqual(['3']);
  await expect(run(throwing.code, cwd)).rejects.toThrow('missing is not defined');
});
