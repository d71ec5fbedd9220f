import { backend, mlkem768 } from 'ringkex';
import { newhope, nttru } from 'ringkex/research';
import { describe, expect, test } from 'vitest';
import { thrown, toHex } from '../../support/data.mjs';

describe.for([newhope, nttru])('$name', (kem) => {
  test('fresh exchanges agree, differ from each other, and have the stated sizes', () => {
    const rounds = backend() === 'js' ? 20 : 500;
    const secrets = new Set();
    for (let round = 0; round < rounds; round++) {
      const { publicKey, privateKey } = kem.generateKeyPair();
      const bytes = publicKey.toBytes();
      const { ciphertext, sharedSecret } = kem.encapsulate(bytes);
      expect(toHex(kem.decapsulate(privateKey, ciphertext))).toBe(toHex(sharedSecret));
      expect(kem.sizes).toMatchObject({
        publicKey: bytes.length,
        ciphertext: ciphertext.length,
        sharedSecret: sharedSecret.length,
      });
      secrets.add(toHex(sharedSecret));
    }
    expect(secrets.size).toBe(rounds);
  });

  test('a key object shares no memory with bytes that went in or came out', () => {
    const { publicKey, privateKey } = kem.generateKeyPair();
    const bytes = Buffer.from(publicKey.toBytes());
    const imported = kem.importPublicKey(bytes);
    for (const copy of [bytes, imported.toBytes(), publicKey.toBytes()]) copy.fill(0);
    const { ciphertext, sharedSecret } = kem.encapsulate(imported);
    expect(kem.decapsulate(privateKey, ciphertext)).toEqual(sharedSecret);
  });

  test('wrong lengths and foreign keys are refused', () => {
    const { privateKey } = kem.generateKeyPair();
    const code = (action) => thrown(action).code;
    for (const off of [-1, 1]) {
      const key = new Uint8Array(kem.sizes.publicKey + off);
      const ciphertext = new Uint8Array(kem.sizes.ciphertext + off);
      expect(code(() => kem.importPublicKey(key))).toBe('INVALID_LENGTH');
      expect(code(() => kem.encapsulate(key))).toBe('INVALID_LENGTH');
      expect(code(() => kem.decapsulate(privateKey, ciphertext))).toBe('INVALID_LENGTH');
    }
    for (const other of [mlkem768, kem === nttru ? newhope : nttru]) {
      const foreign = other.generateKeyPair();
      const ciphertext = new Uint8Array(kem.sizes.ciphertext);
      expect(code(() => kem.encapsulate(foreign.publicKey))).toBe('WRONG_ALGORITHM');
      expect(code(() => kem.decapsulate(foreign.privateKey, ciphertext))).toBe('WRONG_ALGORITHM');
    }
  });
});
