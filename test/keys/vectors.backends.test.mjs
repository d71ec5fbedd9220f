import { mlkem768, mlkem1024, xwing } from 'ringkex';
import { exportPrivateKey, exportPublicKey, importPrivateKey, importPublicKey } from 'ringkex/keys';
import { expect, test } from 'vitest';
import { vectors } from '../../support/needs.mjs';
import { refuses } from '../lib/keys.mjs';

const counting = (length) => Uint8Array.from({ length }, (_, i) => i);
const unwrapped = (text) => text.toString().replaceAll(/\s/g, '');

test.for(['ML-KEM-512', 'ML-KEM-768', 'ML-KEM-1024'])("RFC 9935's %s keys", (name, context) => {
  const file = (suffix) => vectors(context, `keys/ml-kem/${name}${suffix}`);
  const publicKey = importPublicKey(file('.pub'));
  expect(publicKey.kem.name).toBe(name);
  expect(unwrapped(exportPublicKey(publicKey, 'pem'))).toBe(unwrapped(file('.pub')));
  const { ciphertext, sharedSecret } = publicKey.kem.encapsulate(publicKey);

  for (const form of ['seed', 'expanded', 'both']) {
    const key = importPrivateKey(file(`-${form}.priv`));
    expect(key.publicKey.toBytes()).toEqual(publicKey.toBytes());
    expect(key.kem.decapsulate(key, ciphertext)).toEqual(sharedSecret);
    if (form !== 'expanded') expect(key.toBytes()).toEqual(counting(64));
    const written = file(form === 'expanded' ? '-expanded.priv' : '-seed.priv');
    expect(unwrapped(exportPrivateKey(key, 'pem'))).toBe(unwrapped(written));
  }
});

test.for([1, 2, 3, 4])("RFC 9935's inconsistent key %i is refused", (number, context) => {
  const file = vectors(context, `keys/ml-kem/bad-ML-KEM-512-${number}.priv`);
  refuses(() => importPrivateKey(file), 'INVALID_KEY', /^(?!.*DER)/);
});

test("the X-Wing draft's keys", (context) => {
  const [pub, priv] = ['pub', 'priv'].map((end) => vectors(context, `keys/x-wing/xwing.${end}`));
  const key = importPrivateKey(priv);
  expect(key.kem).toBe(xwing);
  expect(key.toBytes()).toEqual(counting(32));
  expect(importPublicKey(pub).toBytes()).toEqual(key.publicKey.toBytes());
  expect(unwrapped(exportPrivateKey(key, 'pem'))).toBe(unwrapped(priv));
  expect(unwrapped(exportPublicKey(key.publicKey, 'pem'))).toBe(unwrapped(pub));
});

test.for([
  ['HPKE-9', 'MLKEM768-X25519', xwing],
  ['HPKE-12', 'ML-KEM-768', mlkem768],
  ['HPKE-13', 'ML-KEM-1024', mlkem1024],
])('the JOSE key %s', ([name, alg, kem], context) => {
  const jwk = vectors(context, `keys/jwk/${name}.json`);
  const expected = { kty: 'AKP', alg, pub: jwk.pub, priv: jwk.priv };
  expect(exportPrivateKey(importPrivateKey({ ...jwk, alg }), 'jwk')).toEqual(expected);
  expect(exportPrivateKey(importPrivateKey(jwk, { kem }), 'jwk')).toEqual(expected);
  refuses(() => importPrivateKey(jwk), 'WRONG_ALGORITHM', /kem option/);
});

test.for(['HPKE-8', 'HPKE-10'])(
  'the NIST-curve hybrid %s is not taken for X-Wing',
  (name, context) => {
    const jwk = vectors(context, `keys/jwk/${name}.json`);
    refuses(() => importPrivateKey(jwk, { kem: xwing }), 'INVALID_LENGTH', /1216/);
  },
);
