/** The built package, as an implementation for work.mjs. */
import { load } from '../library.mjs';

const KEMS = Object.values({ ...load('ringkex'), ...load('ringkex/research') });
const { createRecipient, deriveKeyPair } = load('ringkex/hpke');
const keys = load('ringkex/keys');
const { encapsulateWith, generateKeyPairWith } = load('ringkex/testing');

const kemNamed = (name) => KEMS.find((kem) => kem.name === name);

export const ours = {
  ring: load('ringkex/poly').createRing,

  party(name, seed) {
    const kem = kemNamed(name);
    const publicKey = generateKeyPairWith(kem, seed).publicKey.toBytes();
    return {
      publicKey,
      encapsulate: (coins) => encapsulateWith(kem, publicKey, coins),
      decapsulate(ciphertext) {
        try {
          // A NewHope key works once.
          return kem.decapsulate(generateKeyPairWith(kem, seed).privateKey, ciphertext);
        } catch (error) {
          if (error.code === 'INVALID_CIPHERTEXT') return 'rejected';
          throw error;
        }
      },
    };
  },

  /** Each file, followed by the key that is read back from it. */
  *keyFiles(name, seed) {
    const { publicKey, privateKey } = generateKeyPairWith(kemNamed(name), seed);
    for (const [key, write, read] of [
      [publicKey, keys.exportPublicKey, keys.importPublicKey],
      [privateKey, keys.exportPrivateKey, keys.importPrivateKey],
    ]) {
      for (const file of [
        write(key, 'der'),
        write(key, 'pem'),
        JSON.stringify(write(key, 'jwk')),
      ]) {
        yield* [file, read(file).toBytes()];
      }
    }
    if (name !== 'X-Wing') yield keys.exportPrivateKey(privateKey, 'expanded');
  },

  hpkeKey({ kem, kdf, aead }, ikm) {
    const { publicKey, privateKey } = deriveKeyPair(kemNamed(kem.name), ikm);
    const show = (key, nonce) => Buffer.concat([key, nonce]);
    const revealing = { id: aead.id, keySize: aead.keySize, nonceSize: 12, seal: show, open: show };
    return {
      publicKey: publicKey.toBytes(),
      encBytes: publicKey.kem.sizes.ciphertext,
      recipient: (enc, mode, { reveal } = {}) =>
        createRecipient(privateKey, enc, {
          ...mode,
          kdf: kdf.name,
          aead: reveal ? revealing : aead.name,
        }),
    };
  },
};
