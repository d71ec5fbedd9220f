import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { mlkem768, xwing } from 'ringkex';
import { exportPrivateKey, exportPublicKey } from 'ringkex/keys';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { loadOrCreateKey } from '../../demo/server/key-file.mjs';
import { temporaryFolder } from '../../support/demo/server.mjs';

let folder;
let path;

beforeEach(() => {
  folder = temporaryFolder();
  path = join(folder.path, 'key.pem');
  return folder.remove;
});

test('servers that start together get one key, in one owner-only file', async () => {
  const keys = await Promise.all(Array.from({ length: 8 }, () => loadOrCreateKey(path)));
  for (const key of keys) expect(exportPrivateKey(key, 'pem')).toBe(readFileSync(path, 'utf8'));
  expect(readdirSync(folder.path)).toEqual(['key.pem']);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test.for([
  ['an empty file', () => ''],
  ['half a key', () => exportPrivateKey(xwing.generateKeyPair().privateKey, 'pem').slice(0, 60)],
  ['a public key', () => exportPublicKey(xwing.generateKeyPair().publicKey, 'pem')],
  ['an ML-KEM key', () => exportPrivateKey(mlkem768.generateKeyPair().privateKey, 'pem')],
])('%s is reported and left alone', async ([, make]) => {
  const content = make();
  writeFileSync(path, content);
  await expect(loadOrCreateKey(path)).rejects.toThrow(`Cannot use the key file ${path}`);
  expect(readFileSync(path, 'utf8')).toBe(content);
});

test('a folder, or a link to a missing file, is not replaced', async () => {
  symlinkSync('unmounted.pem', path);
  await expect(loadOrCreateKey(path)).rejects.toThrow(/ENOENT/);
  expect(readlinkSync(path)).toBe('unmounted.pem');
  mkdirSync(join(folder.path, 'keys'));
  await expect(loadOrCreateKey(join(folder.path, 'keys'))).rejects.toThrow(/EISDIR/);
  expect(readdirSync(folder.path).sort()).toEqual(['key.pem', 'keys']);
});

test('a key that others can read brings a warning', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await loadOrCreateKey(path);
  expect(warn).not.toHaveBeenCalled();
  chmodSync(path, 0o644);
  await loadOrCreateKey(path);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('chmod 600'));
});
