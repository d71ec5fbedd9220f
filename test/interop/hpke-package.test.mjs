import * as noble from '@panva/hpke-noble';
import { CipherSuite, AEAD_EXPORT_ONLY } from 'hpke';
import { createRecipient, createSender, deriveKeyPair, open, seal } from 'ringkex/hpke';
import { expect, test } from 'vitest';
import { AEADS, KDFS, KEM_NAMES } from '../lib/hpke.mjs';
import { join, kemNamed } from '../lib/keys.mjs';
import { seeded } from '../../support/data.mjs';

const factories = [...Object.entries(noble), ['AEAD_EXPORT_ONLY', AEAD_EXPORT_ONLY]];
const theirs = (kind, id) =>
  factories.find(([name, make]) => name.startsWith(kind) && make().id === Number(id))[1];

/** The suites cover every pair of KEM, KDF and AEAD, in both modes. */
const SUITES = Object.keys(KEM_NAMES).flatMap((kemId, i) =>
  Object.keys(KDFS).map((kdfId, j) => ({ kemId, kdfId, aeadId: Object.keys(AEADS)[(i + j) % 4] })),
);

test.for(SUITES)('suite $kemId, $kdfId, $aeadId', async ({ kemId, kdfId, aeadId }) => {
  const random = seeded(`${kemId} ${kdfId}`);
  const some = () => random.bytes(1 + random.below(200));
  const suite = new CipherSuite(theirs('KEM', kemId), theirs('KDF', kdfId), theirs('AEAD', aeadId));
  const kem = kemNamed(KEM_NAMES[kemId]);
  const ikm = random.bytes(64);
  const [ourKeys, theirKeys] = [deriveKeyPair(kem, ikm), await suite.DeriveKeyPair(ikm)];
  expect(ourKeys.publicKey.toBytes()).toEqual(await suite.SerializePublicKey(theirKeys.publicKey));

  for (const mode of [{ info: some() }, { psk: random.bytes(200), pskId: some() }]) {
    const options = { ...mode, kdf: KDFS[kdfId], aead: AEADS[aeadId] };
    const sender = await createSender(ourKeys.publicKey, options);
    const theirRecipient = await suite.SetupRecipient(theirKeys, sender.enc, mode);
    const { encapsulatedSecret, ctx } = await suite.SetupSender(theirKeys.publicKey, mode);
    const recipient = await createRecipient(ourKeys.privateKey, encapsulatedSecret, options);
    const label = some();
    expect(await sender.export(label, 300)).toEqual(await theirRecipient.Export(label, 300));
    expect(await recipient.export(label, 1)).toEqual(await ctx.Export(label, 1));
    if (options.aead === 'export-only') continue;

    for (let i = 0; i < 3; i++) {
      const [message, aad] = [some(), some()];
      expect(await theirRecipient.Open(await sender.seal(message, aad), aad)).toEqual(message);
      expect(await recipient.open(await ctx.Seal(message, aad), aad)).toEqual(message);
    }

    const [message, aad, split] = [some(), some(), kem.sizes.ciphertext];
    const sealed = await seal(ourKeys.publicKey, message, { ...options, aad });
    const parts = [sealed.slice(0, split), sealed.slice(split)];
    expect(await suite.Open(theirKeys, ...parts, { ...mode, aad })).toEqual(message);
    const back = await suite.Seal(theirKeys.publicKey, message, { ...mode, aad });
    const joined = join(back.encapsulatedSecret, back.ciphertext);
    expect(await open(ourKeys.privateKey, joined, { ...options, aad })).toEqual(message);
  }
});
