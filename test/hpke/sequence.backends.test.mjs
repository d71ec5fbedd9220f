/** Sequence numbers that no test could count up to. Two messages with one nonce would give away both. */
import { mlkem512 } from 'ringkex';
import { describe, expect, test, vi } from 'vitest';
import { chacha } from '../../support/chacha.mjs';
import { seeded } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';
import { AEADS, customAead } from '../../ts/hpke/aead.ts';
import { Context } from '../../ts/hpke/context.ts';
import { HPKE_SHA256 } from '../../ts/generated/hpke.facts.ts';
import { CIPHERS } from '../lib/hpke.mjs';
import { pairFor } from '../lib/keys.mjs';
import { modelFor, same } from './model.mjs';

// The API cannot set a sequence number, so the source's own Context runs on this backend's core.
vi.mock('../../ts/generated/hpke.js', () => ({ hpkeCore: () => core('hpke') }));
// On the addon, a long message would not go to the host's cipher.
vi.mock('../../ts/backend/select.js', () => ({ backend: () => 'wasm' }));

const { publicKey, privateKey } = pairFor(mlkem512);
const { ciphertext: enc, sharedSecret } = mlkem512.encapsulate(publicKey);
const NONE = new Uint8Array();
const ML_KEM_512 = 0x40;

function contextAt(aead, sequence) {
  const setup = { kem: ML_KEM_512, kdf: HPKE_SHA256, aead, info: NONE, psk: NONE, pskId: NONE };
  return Object.assign(new Context(setup, sharedSecret.slice()), { sequence });
}

describe.for([
  ...CIPHERS.map((name) => [name, name, AEADS[name]]),
  ["the caller's cipher", 'ChaCha20-Poly1305', customAead(chacha)],
])('%s', ([, name, aead]) => {
  const model = modelFor(privateKey, enc, { aead: name });

  // The longer message goes to the host's cipher.
  test.for([20, 20_000])('counts past 2^31, 2^32 and 2^52 with %i bytes', async (size) => {
    const text = seeded('sequence').bytes(size);
    for (const first of [2 ** 31 - 1, 2 ** 32 - 1, 2 ** 52 - 1, 2 ** 53 - 4]) {
      const [sender, recipient] = [contextAt(aead, first), contextAt(aead, first)];
      for (let sequence = first; sequence < first + 3; sequence++) {
        const expected = model.seal(text, NONE, sequence);
        expect(same(await sender.seal(text, NONE), expected), `${sequence}`).toBe(true);
        expect(same(await recipient.open(expected, NONE), text), `${sequence}`).toBe(true);
      }
    }
  });

  test('stops before a number would repeat', () => {
    const context = contextAt(aead, 2 ** 53 - 1);
    for (const call of ['seal', 'open']) {
      expect(() => context[call](new Uint8Array(16), NONE)).toThrow('carries at most');
    }
  });
});
