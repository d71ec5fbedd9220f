/** Requests and responses to and from ohttp-ts, in both roles. */
import * as noble from '@panva/hpke-noble';
import { CipherSuite } from 'hpke';
import { KeyConfig, OHTTPClient, OHTTPServer } from 'ohttp-ts';
import { xwing } from 'ringkex';
import { deriveKeyPair, openRequest, sealRequest } from 'ringkex/hpke';
import { expect, test } from 'vitest';
import { seeded } from '../../support/data.mjs';

test.for([
  ['HKDF-SHA256', 'AES-128-GCM', noble.KDF_HKDF_SHA256, noble.AEAD_AES_128_GCM],
  ['HKDF-SHA256', 'AES-256-GCM', noble.KDF_HKDF_SHA256, noble.AEAD_AES_256_GCM],
  ['HKDF-SHA256', 'ChaCha20-Poly1305', noble.KDF_HKDF_SHA256, noble.AEAD_ChaCha20Poly1305],
  ['HKDF-SHA384', 'AES-256-GCM', noble.KDF_HKDF_SHA384, noble.AEAD_AES_256_GCM],
  ['HKDF-SHA512', 'AES-128-GCM', noble.KDF_HKDF_SHA512, noble.AEAD_AES_128_GCM],
])('X-Wing with %s and %s', async ([kdf, aead, theirKdf, theirAead]) => {
  const [ikm, question, answer] = [32, 100, 77].map(seeded(kdf + aead).bytes);
  const { publicKey, privateKey } = deriveKeyPair(xwing, ikm);
  const [keyId, options] = [7, { label: 'message/bhttp', kdf, aead }];
  const suite = new CipherSuite(noble.KEM_MLKEM768_X25519, theirKdf, theirAead);
  const config = await KeyConfig.derive(suite, ikm, keyId);
  const settings = { responseCrypto: { aead: theirAead } };

  const ours = await sealRequest(publicKey, question, { ...options, keyId });
  const received = await new OHTTPServer([config], settings).decapsulate(ours.sealed);
  expect(received.request).toEqual(question);
  expect(await ours.openResponse(await received.context.encryptResponse(answer))).toEqual(answer);

  const theirs = await new OHTTPClient(suite, config, settings).encapsulate(question);
  const opened = await openRequest(privateKey, theirs.encapsulatedRequest, options);
  expect(opened.plaintext).toEqual(question);
  expect(await theirs.context.decryptResponse(await opened.sealResponse(answer))).toEqual(answer);
});
