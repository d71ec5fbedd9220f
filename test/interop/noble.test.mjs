import * as hybrid from '@noble/post-quantum/hybrid.js';
import * as mlkem from '@noble/post-quantum/ml-kem.js';
import { xwing } from 'ringkex';
import { exportPrivateKey } from 'ringkex/keys';
import { expect, test } from 'vitest';
import { KEMS } from '../support/keys.mjs';

const NOBLE = {
  'ML-KEM-512': mlkem.ml_kem512,
  'ML-KEM-768': mlkem.ml_kem768,
  'ML-KEM-1024': mlkem.ml_kem1024,
  'X-Wing': hybrid.ml_kem768_x25519,
};

test.for(KEMS)('$name secrets and raw keys go to and from noble', (kem) => {
  const noble = NOBLE[kem.name];
  const ours = kem.generateKeyPair();
  const toUs = noble.encapsulate(ours.publicKey.toBytes());
  expect(kem.decapsulate(ours.privateKey, toUs.cipherText)).toEqual(toUs.sharedSecret);
  const secretKey =
    kem === xwing ? ours.privateKey.toBytes() : exportPrivateKey(ours.privateKey, 'expanded');
  expect(noble.decapsulate(toUs.cipherText, secretKey)).toEqual(toUs.sharedSecret);

  const theirs = noble.keygen();
  const { ciphertext, sharedSecret } = kem.encapsulate(theirs.publicKey);
  expect(noble.decapsulate(ciphertext, theirs.secretKey)).toEqual(sharedSecret);
  expect(kem.decapsulate(kem.importPrivateKey(theirs.secretKey), ciphertext)).toEqual(sharedSecret);
});
