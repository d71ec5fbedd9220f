import * as hybrid from '@noble/post-quantum/hybrid.js';
import * as mlkem from '@noble/post-quantum/ml-kem.js';
import { exportPrivateKey } from 'ringkex/keys';
import { expect, test } from 'vitest';
import { KEMS, NIST_HYBRIDS } from '../lib/keys.mjs';

const NOBLE = {
  'ML-KEM-512': mlkem.ml_kem512,
  'ML-KEM-768': mlkem.ml_kem768,
  'ML-KEM-1024': mlkem.ml_kem1024,
  'X-Wing': hybrid.ml_kem768_x25519,
  'MLKEM768-P256': hybrid.ml_kem768_p256,
  'MLKEM1024-P384': hybrid.ml_kem1024_p384,
};

test.for([...KEMS, ...NIST_HYBRIDS])('$name secrets and raw keys go to and from noble', (kem) => {
  const noble = NOBLE[kem.name];
  const ours = kem.generateKeyPair();
  const toUs = noble.encapsulate(ours.publicKey.toBytes());
  expect(kem.decapsulate(ours.privateKey, toUs.cipherText)).toEqual(toUs.sharedSecret);
  const secretKey = noble.prepare
    ? exportPrivateKey(ours.privateKey, 'expanded')
    : ours.privateKey.toBytes();
  expect(noble.decapsulate(toUs.cipherText, secretKey)).toEqual(toUs.sharedSecret);

  const theirs = noble.keygen();
  const { ciphertext, sharedSecret } = kem.encapsulate(theirs.publicKey);
  expect(noble.decapsulate(ciphertext, theirs.secretKey)).toEqual(sharedSecret);
  expect(kem.decapsulate(kem.importPrivateKey(theirs.secretKey), ciphertext)).toEqual(sharedSecret);
});
