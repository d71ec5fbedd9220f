/** The NIST-curve hybrids in key files and in HPKE. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { xwing } from 'ringkex';
import { deriveKeyPair, open } from 'ringkex/hpke';
import * as keys from 'ringkex/keys';
import { describe, expect, test } from 'vitest';
import { rejects, utf8 } from '../lib/hpke.mjs';
import { NIST_HYBRIDS, pairFor, refuses } from '../lib/keys.mjs';

describe.for(NIST_HYBRIDS)('$name', (kem) => {
  const { publicKey, privateKey } = pairFor(kem);
  const base64 = (key) => Buffer.from(key.toBytes()).toString('base64url');
  const publicJwk = { kty: 'AKP', alg: kem.name, pub: base64(publicKey) };
  const privateJwk = { ...publicJwk, priv: base64(privateKey) };

  test('a JWK is written, and read with the kem option', () => {
    expect(keys.exportPublicKey(publicKey, 'jwk')).toEqual(publicJwk);
    expect(keys.exportPrivateKey(privateKey, 'jwk')).toEqual(privateJwk);
    for (const form of [(jwk) => jwk, JSON.stringify]) {
      expect(keys.importPublicKey(form(publicJwk), { kem }).equals(publicKey)).toBe(true);
      expect(base64(keys.importPrivateKey(form(privateJwk), { kem }))).toBe(privateJwk.priv);
    }
  });

  test('a JWK without that option, with another, or with halves that differ is refused', () => {
    refuses(() => keys.importPublicKey(publicJwk), 'WRONG_ALGORITHM', /\{ kem: mlkem\d+p\d+ \}/);
    for (const other of [xwing, NIST_HYBRIDS.find((hybrid) => hybrid !== kem)]) {
      refuses(
        () => keys.importPrivateKey(privateJwk, { kem: other }),
        'WRONG_ALGORITHM',
        /got one/,
      );
      const jwk = keys.exportPublicKey(pairFor(other).publicKey, 'jwk');
      refuses(() => keys.importPublicKey(jwk, { kem }), 'WRONG_ALGORITHM', /got one/);
    }
    const mixed = { ...privateJwk, pub: base64(pairFor(kem, 'other').publicKey) };
    refuses(() => keys.importPrivateKey(mixed, { kem }), 'INVALID_KEY', /inconsistent/);
  });

  test.for(['pem', 'der'])('there is no %s', async (format) => {
    refuses(() => keys.exportPublicKey(publicKey, format), 'INVALID_PARAMETER', /'jwk'/);
    refuses(() => keys.exportPrivateKey(privateKey, format), 'INVALID_PARAMETER', /'jwk'/);
    await rejects(keys.exportEncryptedPrivateKey(privateKey, format, 'words'), 'INVALID_PARAMETER');
  });

  // Never change or remake these files: every later release must open them.
  test('the stored keys open the stored message', async () => {
    const stored = (ending) =>
      readFileSync(new URL(`stored/${kem.name.toLowerCase()}.${ending}`, import.meta.url));
    const derived = deriveKeyPair(kem, createHash('sha256').update('ringkex stored keys').digest());
    const key = keys.importPrivateKey(stored('private.jwk'), { kem });
    expect(key.toBytes()).toEqual(derived.privateKey.toBytes());
    expect(keys.importPublicKey(stored('public.jwk'), { kem }).equals(key.publicKey)).toBe(true);
    expect(await open(key, stored('sealed'))).toEqual(utf8('Sealed by ringkex'));
  });
});
