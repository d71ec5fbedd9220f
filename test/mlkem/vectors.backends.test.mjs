import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { expect, test } from 'vitest';
import { fromHex, thrown, toHex } from '../../support/data.mjs';
import { vectors } from '../../support/needs.mjs';
import { SETS } from './sets.mjs';

const upper = (bytes) => toHex(bytes).toUpperCase();

function casesOf(context, file) {
  return vectors(context, `ml-kem/${file}`).testGroups.flatMap((group) => {
    const { kem } = SETS.find(({ name }) => name === group.parameterSet);
    return group.tests.map((fields) => ({ ...fields, kem, kind: group.function }));
  });
}

function expectVerdict(accepted, action) {
  if (accepted) expect(action).not.toThrow();
  else expect(thrown(action).code).toBe('INVALID_KEY');
}

test('NIST key generation', (context) => {
  const cases = casesOf(context, 'keyGen.json');
  expect(cases).toHaveLength(75);
  for (const { kem, d, z, ek, dk } of cases) {
    const { publicKey, privateKey } = generateKeyPairWith(kem, fromHex(d + z));
    expect(upper(publicKey.toBytes())).toBe(ek);
    expect(upper(privateKey.toBytes())).toBe(d + z);
    expect(upper(kem.importPrivateKey(fromHex(dk)).toBytes())).toBe(dk);
  }
});

const CHECKS = {
  encapsulation({ kem, ek, m, c, k }) {
    for (const key of [fromHex(ek), kem.importPublicKey(fromHex(ek))]) {
      const { ciphertext, sharedSecret } = encapsulateWith(kem, key, fromHex(m));
      expect([upper(ciphertext), upper(sharedSecret)]).toEqual([c, k]);
    }
  },
  decapsulation({ kem, dk, c, k }) {
    expect(upper(kem.decapsulate(kem.importPrivateKey(fromHex(dk)), fromHex(c)))).toBe(k);
  },
  encapsulationKeyCheck({ kem, ek, testPassed }) {
    expectVerdict(testPassed, () => kem.importPublicKey(fromHex(ek)));
    expectVerdict(testPassed, () => kem.encapsulate(fromHex(ek)));
  },
  decapsulationKeyCheck({ kem, dk, testPassed }) {
    expectVerdict(testPassed, () => kem.importPrivateKey(fromHex(dk)));
  },
};

test('NIST encapsulation, decapsulation and key checks', (context) => {
  const cases = casesOf(context, 'encapDecap.json');
  expect(cases).toHaveLength(165);
  for (const fields of cases) CHECKS[fields.kind](fields);
});

test('NIST decapsulation from a seed', (context) => {
  const cases = casesOf(context, 'decap-seed.json');
  expect(cases).toHaveLength(30);
  for (const { kem, d, z, c, k } of cases) {
    expect(upper(kem.decapsulate(kem.importPrivateKey(fromHex(d + z)), fromHex(c)))).toBe(k);
  }
});
