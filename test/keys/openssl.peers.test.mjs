/** Key files both ways with the `openssl` command, version 3.5 or later. */
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { mlkem512, mlkem768, mlkem1024, xwing } from 'ringkex';
import * as keys from 'ringkex/keys';
import { beforeEach, expect, test } from 'vitest';
import { toolsDirectory } from '../../tools/lib/project.mjs';
import { expectError, pairFor } from '../lib/keys.mjs';
import { need } from '../../support/needs.mjs';

const program = [join(toolsDirectory, 'openssl/bin/openssl'), 'openssl'].find((candidate) =>
  /ML-KEM/.test(spawnSync(candidate, ['list', '-kem-algorithms']).stdout),
);
beforeEach((context) => void need(context, program, 'OpenSSL 3.5 or later'));

const PASSPHRASE = 'Grüße, 鍵 🔑';
const openssl = (command, input) =>
  execFileSync(program, command.split(' '), {
    input,
    stdio: 'pipe',
    env: { ...process.env, PASSPHRASE },
  });
const OUT = '-passout env:PASSPHRASE';

const { publicKey, privateKey } = pairFor(mlkem768);
const plain = keys.exportPrivateKey(privateKey, 'pem');

test.for([mlkem512, mlkem768, mlkem1024])('every layout of $name', (kem) => {
  const pair = pairFor(kem);
  const file = keys.exportPrivateKey(pair.privateKey, 'pem');
  const write = (layout) => openssl(`pkey -provparam ml-kem.output_formats=${layout}`, file);
  for (const layout of ['bare-seed', 'bare-priv', 'oqskeypair']) {
    expect(keys.importPrivateKey(write(layout)).publicKey.equals(pair.publicKey)).toBe(true);
  }
  const forms = { seed: 'seed-only', expanded: 'priv-only', both: 'seed-priv' };
  for (const [form, layout] of Object.entries(forms)) {
    const theirs = write(layout).toString();
    expect(keys.exportPrivateKey(pair.privateKey, 'pem', { form })).toBe(theirs);
    expect(keys.importPrivateKey(theirs).publicKey.equals(pair.publicKey)).toBe(true);
  }
});

test.for(['pem', 'der'])('OpenSSL opens our encrypted %s', async (format) => {
  const file = await keys.exportEncryptedPrivateKey(privateKey, format, PASSPHRASE);
  const opened = openssl(`pkey -inform ${format} -passin env:PASSPHRASE -pubout`, file);
  expect(opened.toString()).toBe(keys.exportPublicKey(publicKey, 'pem'));
});

test.for([
  'pkcs8 -topk8',
  'pkcs8 -topk8 -outform der',
  'pkey -aes-128-cbc',
  'pkcs8 -topk8 -v2 aes-192-cbc -v2prf hmacWithSHA384',
  'pkcs8 -topk8 -v2 aes-128-cbc -v2prf hmacWithSHA1',
  'pkcs8 -topk8 -v2 aes-256-cbc -v2prf hmacWithSHA512 -iter 128',
])('we open what %s writes', async (command) => {
  const key = await keys.importEncryptedPrivateKey(openssl(`${command} ${OUT}`, plain), PASSPHRASE);
  expect(key.toBytes()).toEqual(privateKey.toBytes());
});

test.for([
  ['-scrypt', /scrypt/],
  ['-v2 des3', /3DES/],
  ['-v1 PBE-SHA1-3DES', /PKCS#12/],
  ['-v2 camellia-256-cbc', /OID 1\.2\.392\./],
  ['-v2 aes-256-ofb', /OID 2\.16\.840\./],
  ['-v2 aes-256-cbc -v2prf hmacWithSHA224', /OID 1\.2\.840\.113549\.2\.8 /],
])('a key written with %s is refused, and converts', async ([flags, name]) => {
  const file = openssl(`pkcs8 -topk8 ${flags} ${OUT}`, plain);
  const error = await keys.importEncryptedPrivateKey(file, PASSPHRASE).catch((e) => e);
  expectError(error, 'INVALID_KEY', name);
  const [, advice] = /\(openssl (.*) converts/.exec(error.message);
  const converted = openssl(`${advice} -passin env:PASSPHRASE ${OUT}`, file);
  expect((await keys.importEncryptedPrivateKey(converted, PASSPHRASE)).kem).toBe(mlkem768);
});

test("OpenSSL refuses X-Wing's PEM, as docs/keys.md warns", () => {
  const file = keys.exportPrivateKey(pairFor(xwing).privateKey, 'pem');
  expect(() => openssl('pkey', file)).toThrow(/unsupported|Could not (read|find)/i);
});
