/** Counters that no test could count up to. Two messages with one nonce would give away both. */
import { createCipheriv } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { seeded, thrown, toHex } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';
import { CipherState } from '../../ts/noise/cipher-state.ts';

const [key, text] = [32, 20].map(seeded('counter').bytes);

describe.for([
  ['ChaChaPoly', 'chacha20-poly1305', 'writeBigUInt64LE', () => core('noise').noiseChacha],
  ['AESGCM', 'aes-256-gcm', 'writeBigUInt64BE', () => core('noiseaes').noiseAes],
])('%s', ([name, algorithm, writeCounter, operation]) => {
  function sealedByNode(counter, plaintext) {
    const nonce = Buffer.alloc(12);
    nonce[writeCounter](BigInt(counter), 4);
    const cipher = createCipheriv(algorithm, key, nonce, { authTagLength: 16 });
    return Buffer.concat([cipher.update(plaintext), cipher.final(), cipher.getAuthTag()]);
  }

  // The API cannot set a counter, so the source's own CipherState runs on this backend's core.
  const stateAt = (counter) =>
    Object.assign(new CipherState({ name, operation }, () => key), { counter });

  test.for([2 ** 31 - 1, 2 ** 32 - 1, 2 ** 52 - 1, 2 ** 53 - 3])('counts on from %i', (first) => {
    const [sender, receiver] = [stateAt(first), stateAt(first)];
    for (let i = 0; i < 3; i++) {
      const expected = sealedByNode(first + i, text);
      expect(toHex(sender.seal(text))).toBe(toHex(expected));
      const opened = new Uint8Array(text.length);
      expect([receiver.open(opened, expected), toHex(opened)]).toEqual([true, toHex(text)]);
    }
  });

  test('stops before a counter would repeat', () => {
    expect(thrown(() => stateAt(2 ** 53).seal(text)).code).toBe('LIMIT_EXCEEDED');
  });
});
