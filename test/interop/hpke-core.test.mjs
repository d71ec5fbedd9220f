/** What docs/hpke-packages.md says of @hpke/core, and its programs that need another package. */
import { symlinkSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { Aes256Gcm, CipherSuite, HkdfSha256 } from '@hpke/core';
import { XWing } from '@hpke/hybridkem-x-wing';
import { xwing } from 'ringkex';
import { deriveKeyPair, open, seal } from 'ringkex/hpke';
import { expect, test } from 'vitest';
import { createApp } from '../../support/app.mjs';
import { seeded } from '../../support/data.mjs';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { examplesOf } from '../docs/examples.mjs';
import { read } from '../docs/pages.mjs';
import { join } from '../lib/keys.mjs';

const suite = new CipherSuite({ kem: new XWing(), kdf: new HkdfSha256(), aead: new Aes256Gcm() });
const [ikm, info, psk, pskId, message] = [32, 9, 32, 4, 50].map(seeded('@hpke/core').bytes);
const theirs = await suite.kem.deriveKeyPair(ikm);
const ours = xwing.importPrivateKey(await suite.kem.serializePrivateKey(theirs.privateKey));

test('its deriveKeyPair gives another key than ours, and that key can be imported', async () => {
  const published = xwing.importPublicKey(await suite.kem.serializePublicKey(theirs.publicKey));
  expect(ours.publicKey.equals(published)).toBe(true);
  expect(deriveKeyPair(xwing, ikm).publicKey.equals(published)).toBe(false);
});

test.for([
  ['base', { info }, { info }],
  ['PSK', { psk, pskId }, { psk: { key: psk, id: pskId } }],
])('messages pass both ways in %s mode', async ([, options, theirOptions]) => {
  const recipientPublicKey = await suite.kem.deserializePublicKey(ours.publicKey.toBytes());
  const { enc, ct } = await suite.seal({ recipientPublicKey, ...theirOptions }, message);
  expect(await open(ours, join(new Uint8Array(enc), new Uint8Array(ct)), options)).toEqual(message);

  const recipientKey = await suite.kem.deserializePrivateKey(ours.toBytes());
  const [sealed, split] = [await seal(ours.publicKey, message, options), xwing.sizes.ciphertext];
  const parameters = { recipientKey, enc: sealed.slice(0, split), ...theirOptions };
  expect(new Uint8Array(await suite.open(parameters, sealed.slice(split)))).toEqual(message);
});

test("the page's three programs print the same", async (context) => {
  const cwd = createApp(context);
  for (const name of ['hpke', '@hpke', '@panva']) {
    symlinkSync(
      fromRoot('test/node_modules', name),
      joinPath(cwd, 'node_modules', name),
      'junction',
    );
  }
  const printed = [];
  for (const { code } of examplesOf(read('docs/hpke-packages.md').replace(/<!--.*-->/g, ''))) {
    writeFileSync(joinPath(cwd, 'example.mjs'), code);
    printed.push((await capture(process.execPath, ['example.mjs'], { cwd })).trim());
  }
  expect(printed).toEqual(['hello', 'hello', 'hello']);
});
