/** The workload's ciphers: every loop of each, in both directions, and a tag that is nearly right. */
import { seeded } from '../data.mjs';
import { core } from '../library.mjs';
import { flipped } from './kems.mjs';

/**
 * Each has HPKE's number, the length of its key, and lengths of text and associated data. Those go
 * twice round the cipher's widest loop (512 bytes for ChaCha20, after a first 448; 256 for GCM) or
 * once round its widest hash, and then end within a block.
 */
const CIPHERS = [
  ['AES-128-GCM', 1, 16, 563, 277],
  ['AES-256-GCM', 2, 32, 563, 277],
  ['ChaCha20-Poly1305', 3, 32, 1523, 277],
];

export function* cipherSteps() {
  for (const [name, aead, keyBytes, size, aadBytes] of CIPHERS) {
    yield [
      `${name} in every loop`,
      () => {
        const [key, nonce, aad, text] = [keyBytes, 12, aadBytes, size].map(seeded(name).bytes);
        const run = (opening, source) => {
          const target = new Uint8Array(opening ? size : size + 16);
          const buffers = [target, source, aad, new Uint8Array(20), key, nonce];
          core('hpke').hpkeCipher(aead, opening, 0, 0, 0, 0, 1, size, ...buffers);
          return target;
        };
        const sealed = run(0, text);
        run(1, sealed);
        run(1, flipped(sealed, sealed.length - 1));
        return [key, nonce, text];
      },
    ];
  }
}
