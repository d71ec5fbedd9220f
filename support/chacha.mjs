import { chacha20poly1305 } from '@noble/ciphers/chacha.js';

/** A caller's own Aead, with the same bytes as the built-in ChaCha20-Poly1305. */
export const chacha = {
  id: 3,
  keySize: 32,
  nonceSize: 12,
  seal: (key, nonce, plaintext, aad) => chacha20poly1305(key, nonce, aad).encrypt(plaintext),
  open: (key, nonce, ciphertext, aad) => chacha20poly1305(key, nonce, aad).decrypt(ciphertext),
};
