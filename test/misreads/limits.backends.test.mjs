/** Limits are the same on every backend, and are checked before anything is copied. */
import { backend, mlkem512 } from 'ringkex';
import { createRecipient, createSender, deriveKeyPair, open, seal } from 'ringkex/hpke';
import { openRequest, sealRequest } from 'ringkex/hpke';
import { importPrivateKey } from 'ringkex/keys';
import { expect, test, vi } from 'vitest';
import { core } from '../../support/library.mjs';
import { refuses } from './support.mjs';

const GIB = 2 ** 30;

// Pages that are never written take no memory.
const huge = new Uint8Array(GIB + 2 ** 17);
const over = huge.subarray(0, GIB + 1);
const large = huge.subarray(0, 2 ** 26);

const { publicKey, privateKey } = mlkem512.generateKeyPair();
const sender = await createSender(publicKey);
const recipient = await createRecipient(privateKey, sender.enc);
const client = await sealRequest(publicKey, new Uint8Array());
const server = await openRequest(privateKey, client.sealed);

/** Watches the constructor, since a collection could hide a copy from a measure of the heap. */
async function largestArrayMade(action) {
  let largest = 0;
  function construct(target, args) {
    const array = new target(...args);
    if (array.buffer !== args[0]) largest = Math.max(largest, array.length);
    return array;
  }
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
  await action().finally(vi.unstubAllGlobals);
  return largest;
}

test.for([
  ['ikm', () => deriveKeyPair(mlkem512, over)],
  ['enc', () => createRecipient(privateKey, large), 'DECRYPTION_FAILED'],
  [
    'enc beside info',
    () => createRecipient(privateKey, large.subarray(0, 1), { info: large }),
    'DECRYPTION_FAILED',
  ],
  ['a plaintext beside aad and info', () => seal(publicKey, over, { aad: large, info: large })],
  ['aad beside info', () => seal(publicKey, large, { aad: over, info: large })],
  ['psk beside pskId', () => createSender(publicKey, { psk: over, pskId: large })],
  ['a sealed message beside aad', () => open(privateKey, huge, { aad: large })],
  ["a request's plaintext", () => sealRequest(publicKey, over)],
  ['a sealed request', () => openRequest(privateKey, huge)],
  ["a response's plaintext", () => server.sealResponse(over)],
  ['a sealed response', () => client.openResponse(huge)],
  ["a sender's plaintext beside aad", () => sender.seal(over, large)],
  ["a recipient's aad beside a ciphertext", () => recipient.open(large, over)],
  ["an export's length beside its context", () => sender.export(large, 2 ** 16)],
  ['an exporter context', () => sender.export(over, 32)],
  ['a key file', () => importPrivateKey(large)],
])('%s of the wrong size is refused with nothing copied', async ([, call, code]) => {
  const largest = await largestArrayMade(() => refuses(call, code ?? 'LIMIT_EXCEEDED'));
  expect(largest).toBeLessThan(large.length);
});

// The other backends have no limit of their own, and would need the memory.
if (backend() === 'native') {
  test('the addon takes an array as long as the longest ciphertext', () => {
    const [digest, progress, key] = [32, 200, 0].map((length) => new Uint8Array(length));
    expect(
      core('hpke').hpkeDigest(0, 0, digest, progress, key, huge.subarray(0, GIB + 2 ** 16)),
    ).toBe(0);
  });
}
