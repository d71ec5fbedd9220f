import {
  RingkexError,
  mlkem512,
  mlkem768,
  mlkem768p256,
  mlkem1024,
  mlkem1024p384,
  xwing,
} from 'ringkex';
import { generateKeyPairWith } from 'ringkex/testing';
import { expect } from 'vitest';
import { seeded, thrown } from '../../support/data.mjs';

export { der, join } from '../../support/key-files.mjs';

export const KEMS = [mlkem512, mlkem768, mlkem1024, xwing];

/** These have no PEM or DER. */
export const NIST_HYBRIDS = [mlkem768p256, mlkem1024p384];

export const kemNamed = (name) => [...KEMS, ...NIST_HYBRIDS].find((kem) => kem.name === name);

export const pairFor = (kem, label = '') =>
  generateKeyPairWith(kem, seeded(kem.name + label).bytes(kem.sizes.privateKey));

export function pem(label, bytes, width = 64) {
  const lines = Buffer.from(bytes)
    .toString('base64')
    .match(new RegExp(`.{1,${width}}`, 'g'));
  return `-----BEGIN ${label}-----\n${lines.join('\n')}\n-----END ${label}-----\n`;
}

export function expectError(error, code, message = /./) {
  expect(error).toBeInstanceOf(RingkexError);
  expect(`${error.code}: ${error.message}`).toMatch(message);
  expect(error.code, error.message).toBe(code);
}

export const refuses = (action, code, message) => expectError(thrown(action), code, message);
