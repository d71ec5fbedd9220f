import { createRecipient, deriveKeyPair, open, openSync } from 'ringkex/hpke';
import { encapsulateWith } from 'ringkex/testing';
import { expect, test, vi } from 'vitest';
import { Context } from '../../ts/hpke/context.ts';
import { readOptions } from '../../ts/hpke/setup.ts';
import { runSingle } from '../../ts/hpke/single.ts';
import { kemNamed } from '../lib/keys.mjs';
import { fromHex, toHex } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';
import { vectors } from '../../support/needs.mjs';
import { AEADS, KDFS, KEM_NAMES } from '../lib/hpke.mjs';

// No public call takes a shared secret, so the sources of the key schedule run on the built core.
vi.mock('../../ts/generated/hpke.js', () => ({ hpkeCore: () => core('hpke') }));
vi.mock('../../ts/backend/select.js', async () => ({ backend: (await import('ringkex')).backend }));

// Nothing here may need crypto.subtle.
vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) });

const kemOf = (suite) => kemNamed(KEM_NAMES[suite.kem_id]);

const optionsOf = (suite) => ({
  kdf: KDFS[suite.kdf_id],
  aead: AEADS[suite.aead_id],
  info: fromHex(suite.info),
  ...(suite.mode === 1 && { psk: fromHex(suite.psk), pskId: fromHex(suite.psk_id) }),
});

async function expectExports(endpoint, { exports }) {
  for (const { exporter_context, L, exported_value } of exports) {
    expect(toHex(await endpoint.export(fromHex(exporter_context), L))).toBe(exported_value);
  }
}

test('key derivation and encapsulation', (context) => {
  const suites = vectors(context, 'hpke/hpke-pq.json').filter(kemOf);
  expect(suites).toHaveLength(9);
  for (const suite of suites) {
    const { publicKey, privateKey } = deriveKeyPair(kemOf(suite), fromHex(suite.ikmR));
    expect(toHex(privateKey.toBytes())).toBe(suite.skRm);
    expect(toHex(publicKey.toBytes())).toBe(suite.pkRm);
    // These vectors give P-256 three candidates for its scalar. A fourth of zeros is never taken.
    const coins = suite.kem_id === 0x50 ? suite.ikmE + '00'.repeat(32) : suite.ikmE;
    const made = encapsulateWith(kemOf(suite), publicKey, fromHex(coins));
    expect(toHex(made.ciphertext)).toBe(suite.enc);
    expect(toHex(made.sharedSecret)).toBe(suite.shared_secret);
  }
});

test('opening and exporting, through the public calls', async (context) => {
  const suites = vectors(context, 'hpke/hpke-pq.json').filter(kemOf);
  expect(suites).toHaveLength(9);
  for (const suite of suites) {
    const key = kemOf(suite).importPrivateKey(fromHex(suite.skRm));
    const recipient = await createRecipient(key, fromHex(suite.enc), optionsOf(suite));
    for (const { pt, aad, ct } of suite.encryptions) {
      expect(toHex(await recipient.open(fromHex(ct), fromHex(aad)))).toBe(pt);
    }
    await expectExports(recipient, suite);
    const [{ pt, aad, ct }] = suite.encryptions;
    const options = { ...optionsOf(suite), aad: fromHex(aad) };
    expect(toHex(await open(key, fromHex(suite.enc + ct), options))).toBe(pt);
    expect(toHex(openSync(key, fromHex(suite.enc + ct), options))).toBe(pt);
  }
});

test.for([
  ['hpke-pq.json', 13],
  ['hpke-x25519.json', 10],
])('the key schedule, both ways, for every KEM of %s', async ([file, count], context) => {
  const suites = vectors(context, `hpke/${file}`);
  expect(suites).toHaveLength(count);
  for (const suite of suites) {
    const setup = {
      ...readOptions({ name: 'X-Wing' }, optionsOf(suite), 'context'),
      kem: suite.kem_id,
    };
    const create = () => new Context(setup, fromHex(suite.shared_secret));
    const [sender, recipient] = [create(), create()];
    // A single message takes a secret of 32 bytes, as all of our KEMs give.
    for (const { pt, aad, ct } of suite.encryptions.slice(
      0,
      suite.shared_secret.length === 64 ? 1 : 0,
    )) {
      const message = { opening: false, source: fromHex(pt), aad: fromHex(aad), enc: fromHex('') };
      expect(toHex(runSingle(setup, message, fromHex(suite.shared_secret), false))).toBe(ct);
    }
    let next = 0;
    for (const [index, { seq = index, pt, aad, ct }] of suite.encryptions.entries()) {
      for (const nothing = new Uint8Array(); next++ < seq;) {
        await recipient.open(await sender.seal(nothing, nothing), nothing);
      }
      expect(toHex(await sender.seal(fromHex(pt), fromHex(aad)))).toBe(ct);
      expect(toHex(await recipient.open(fromHex(ct), fromHex(aad)))).toBe(pt);
    }
    await expectExports(sender, suite);
  }
});
