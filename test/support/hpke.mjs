import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { expectError } from './keys.mjs';

export const chacha = {
  id: 3,
  keySize: 32,
  nonceSize: 12,
  seal: (key, nonce, plaintext, aad) => chacha20poly1305(key, nonce, aad).encrypt(plaintext),
  open: (key, nonce, ciphertext, aad) => chacha20poly1305(key, nonce, aad).decrypt(ciphertext),
};

/** Our options, by their numbers in IANA's HPKE registry. */
export const KEM_NAMES = {
  0x40: 'ML-KEM-512',
  0x41: 'ML-KEM-768',
  0x42: 'ML-KEM-1024',
  0x647a: 'X-Wing',
};
export const KDFS = { 1: 'HKDF-SHA256', 2: 'HKDF-SHA384', 3: 'HKDF-SHA512', 0x11: 'SHAKE256' };
export const AEADS = { 1: 'AES-128-GCM', 2: 'AES-256-GCM', 3: chacha, 0xffff: 'export-only' };

export const utf8 = (text) => new TextEncoder().encode(text);

export async function rejects(promise, code, message) {
  const error = await promise.then(
    () => 'no error',
    (reason) => reason,
  );
  expectError(error, code, message);
}
