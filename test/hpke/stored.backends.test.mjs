/**
 * Requests, responses and messages written by version 0.3.0, whose bytes every later release must
 * keep. Never change or remake a file in stored/. The keys are for tests only.
 */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deriveKeyPair, open, openRequest } from 'ringkex/hpke';
import { expect, test } from 'vitest';
import { KEM_NAMES, utf8 } from '../lib/hpke.mjs';
import { kemNamed } from '../lib/keys.mjs';
import { exchangeFor } from './model.mjs';

const stored = (name) =>
  readFileSync(new URL(`stored/0.3.0/${name.toLowerCase()}`, import.meta.url));
const IKM = createHash('sha256').update('ringkex stored keys').digest();
const MESSAGE = utf8('Sealed by ringkex 0.3.0');
const keyOf = (name) => deriveKeyPair(kemNamed(name), IKM).privateKey;

test.for([
  ...Object.values(KEM_NAMES).map((name) => [name, {}]),
  ['X-Wing.AES-128-GCM', { label: 'clé 鍵', kdf: 'HKDF-SHA384', aead: 'AES-128-GCM' }],
  [
    'X-Wing.ChaCha20-Poly1305',
    { label: 'message/bhttp', kdf: 'HKDF-SHA512', aead: 'ChaCha20-Poly1305' },
  ],
])('the stored exchange %s', async ([name, options]) => {
  const key = keyOf(name.split('.')[0]);
  const [request, response] = [stored(`${name}.request`), stored(`${name}.response`)];
  const { plaintext, sealResponse } = await openRequest(key, request, options);
  expect(plaintext).toEqual(MESSAGE);
  // Only the sender could open the stored response, so it and a new one are held to the same model.
  const model = exchangeFor(key, request, { ...options, keyId: request[0] });
  for (const bytes of [response, Buffer.from(await sealResponse(MESSAGE))]) {
    expect(bytes).toEqual(model.response(bytes, MESSAGE));
  }
});

test.for(['SHAKE128', 'TurboSHAKE128', 'TurboSHAKE256'])(
  'a stored message with %s opens',
  async (kdf) => {
    expect(await open(keyOf('X-Wing'), stored(`x-wing.${kdf}.sealed`), { kdf })).toEqual(MESSAGE);
  },
);
