import { xwing } from 'ringkex';
import { createRecipient, createSender, deriveKeyPair, open, seal } from 'ringkex/hpke';
import { exportPrivateKey, exportPublicKey, importPublicKey } from 'ringkex/keys';
import * as research from 'ringkex/research';
import { expect, test } from 'vitest';
import { rejects } from '../lib/hpke.mjs';
import { pairFor, refuses } from '../lib/keys.mjs';

test.for(Object.values(research))('$name has no key files and no HPKE', async (kem) => {
  const { publicKey, privateKey } = kem.generateKeyPair();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
  const refusal = ['WRONG_ALGORITHM', `not for ${kem.name}`];
  const file = exportPublicKey(pairFor(xwing).publicKey, 'pem');
  refuses(() => exportPublicKey(publicKey, 'pem'), ...refusal);
  refuses(() => exportPrivateKey(privateKey, 'jwk'), ...refusal);
  refuses(() => importPublicKey(file, { kem }), ...refusal);
  refuses(() => deriveKeyPair(kem, sharedSecret), ...refusal);
  await rejects(seal(publicKey, sharedSecret), ...refusal);
  await rejects(createSender(publicKey), ...refusal);
  await rejects(open(privateKey, ciphertext), ...refusal);
  await rejects(createRecipient(privateKey, ciphertext), ...refusal);
  expect(kem.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
});
