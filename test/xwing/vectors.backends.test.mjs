import { xwing } from 'ringkex';
import { encapsulateWith } from 'ringkex/testing';
import { expect, test } from 'vitest';
import { fromHex, toHex } from '../../support/data.mjs';
import { vectors } from '../../support/needs.mjs';

test.for([
  ['x-wing.json', 3],
  ['MLKEM768-X25519.json', 10],
])('X-Wing passes %s', ([file, count], context) => {
  const cases = vectors(context, `hybrid/${file}`);
  expect(cases).toHaveLength(count);
  for (const { seed, sk, pk, eseed, randomness = eseed, ct, ss } of cases) {
    const privateKey = xwing.importPrivateKey(fromHex(seed));
    expect(toHex(privateKey.toBytes())).toBe(sk);
    expect(toHex(privateKey.publicKey.toBytes())).toBe(pk);
    for (const publicKey of [
      privateKey.publicKey,
      xwing.importPublicKey(fromHex(pk)),
      fromHex(pk),
    ]) {
      const { ciphertext, sharedSecret } = encapsulateWith(xwing, publicKey, fromHex(randomness));
      expect([toHex(ciphertext), toHex(sharedSecret)]).toEqual([ct, ss]);
    }
    expect(toHex(xwing.decapsulate(privateKey, fromHex(ct)))).toBe(ss);
  }
});
