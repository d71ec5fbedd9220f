/** Stand-ins for getRandomValues that would give everyone the same key, or a weak one. */
import { randomFillSync } from 'node:crypto';
import { backend, mlkem512, xwing } from 'ringkex';
import { openRequest, seal, sealRequest } from 'ringkex/hpke';
import { newhope, nttru } from 'ringkex/research';
import { afterEach, expect, test, vi } from 'vitest';
import { seeded, toHex } from '../../support/data.mjs';
import { refuses } from './support.mjs';

afterEach(() => vi.unstubAllGlobals());

const standIn = (getRandomValues) => vi.stubGlobal('crypto', { getRandomValues });
const keys = [xwing, mlkem512, newhope, nttru].map((kem) => kem.generateKeyPair().publicKey);
const { publicKey, privateKey } = mlkem512.generateKeyPair();
const { sealed } = await sealRequest(publicKey, Uint8Array.of(1));

test.for([
  ['returns its argument', (bytes) => bytes],
  ['does nothing', () => {}],
  ['writes a constant', (bytes) => bytes.fill(4)],
  ['fills the first half', (bytes) => randomFillSync(bytes, 0, bytes.length / 2)],
  ['fills the second half', (bytes) => randomFillSync(bytes, bytes.length / 2)],
  ['fills every fourth byte', (bytes) => bytes.set(bytes.map((_, i) => (i % 4 ? 0 : i + 1)))],
  ['returns a promise', async (bytes) => randomFillSync(bytes)],
  ['fills it later', (bytes) => queueMicrotask(() => randomFillSync(bytes))],
])('a getRandomValues that %s gives no key and no secret', async ([, getRandomValues]) => {
  standIn(getRandomValues);
  if (backend() === 'native') {
    // The addon asks the kernel itself.
    const seed = () => toHex(xwing.generateKeyPair().privateKey.toBytes());
    expect(seed()).not.toBe(seed());
    return;
  }
  for (const key of keys) {
    await refuses(() => key.kem.generateKeyPair(), 'UNAVAILABLE', /getRandomValues/);
    await refuses(() => key.kem.encapsulate(key), 'UNAVAILABLE', /getRandomValues/);
  }
  await refuses(() => seal(keys[0], Uint8Array.of(1)), 'UNAVAILABLE', /getRandomValues/);
  const { sealResponse } = await openRequest(privateKey, sealed);
  await refuses(() => sealResponse(Uint8Array.of(2)), 'UNAVAILABLE', /getRandomValues/);
});

test('a stand-in that fills its argument works, even if it returns nothing', () => {
  const random = seeded('stand-in');
  standIn((bytes) => bytes.set(random.bytes(bytes.length)));
  const seeds = Array.from({ length: 200 }, () => mlkem512.generateKeyPair().privateKey.toBytes());
  expect(new Set(seeds.map(toHex)).size).toBe(200);
});
