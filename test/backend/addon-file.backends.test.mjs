/** What the loader makes of an addon whose file has changed since the build. */
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { backend } from 'ringkex';
import { expect, test } from 'vitest';
import { need } from '../../support/needs.mjs';
import { capture, findProgram, fromRoot } from '../../tools/lib/project.mjs';
import { loadedLength } from '../../tools/targets/loaded-length.mjs';
import { HOST, addonFile } from '../../tools/targets/table.mjs';

const PROGRAM = `const { backend, init, xwing } = require('ringkex');
  init({ backend: 'native' }).catch(({ message }) => console.log(message)).then(() => {
    const { publicKey, privateKey } = xwing.generateKeyPair();
    const { ciphertext, sharedSecret } = xwing.encapsulate(publicKey);
    console.log(backend(), xwing.decapsulate(privateKey, ciphertext).join() === sharedSecret.join());
  });`;

/** Resolves to what the program prints in a copy of the package, after `change(addon)`. */
function outputAfter(context, change) {
  context.skip(backend() !== 'native', 'only the addon is a file');
  const cwd = fs.mkdtempSync(join(tmpdir(), 'ringkex-'));
  context.onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const path of ['package.json', 'dist/node', 'dist/native']) {
    fs.cpSync(fromRoot(path), join(cwd, path), { recursive: true });
  }
  change(join(cwd, addonFile(HOST)));
  const env = { ...process.env, RINGKEX_BACKEND: '' };
  return capture(process.execPath, ['-e', PROGRAM], { cwd, env });
}

const cutTo = (lengthOf) => (path) => fs.truncateSync(path, lengthOf(fs.readFileSync(path)));

test('one with a signature at its end loads', async (context) => {
  const sign = (path) => fs.appendFileSync(path, Buffer.alloc(1001, 7));
  expect(await outputAfter(context, sign)).toBe('native true\n');
});

test('a stripped one loads', async (context) => {
  context.skip(HOST !== 'linux-x64', "this machine's strip reads only its own files");
  const strip = need(context, findProgram('strip'), 'strip');
  const shorten = (path) => {
    const before = fs.readFileSync(path);
    execFileSync(strip, ['--remove-section=.comment', path]);
    expect(fs.statSync(path).size).toBeLessThan(before.length);
  };
  expect(await outputAfter(context, shorten)).toBe('native true\n');
});

test('one that holds just what the system maps loads', async (context) => {
  expect(await outputAfter(context, cutTo(loadedLength))).toBe('native true\n');
});

test.for([
  ['empty', cutTo(() => 0), /cut short/],
  ['cut in half', cutTo(({ length }) => length >> 1), /cut short/],
  ['a byte too short', cutTo((file) => loadedLength(file) - 1), /cut short/],
  ['missing', fs.rmSync, /no such file/],
])('if it is %s, the program runs on WASM and can learn why', async ([, change, why], context) => {
  const [reason, outcome] = (await outputAfter(context, change)).split('\n');
  expect([reason, outcome]).toEqual([expect.stringMatching(why), 'wasm true']);
});
