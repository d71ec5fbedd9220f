/** For an API that has no key objects. */
export const onBytes = (api) => ({
  importPublicKey: (bytes) => bytes,
  encapsulateTo: api.encapsulate,
  ...api,
});

export const renamed = ({ cipherText, sharedSecret }) => ({ ciphertext: cipherText, sharedSecret });

/** For a KEM with noble's interface. */
export const fromNoble = (kem) =>
  onBytes({
    generate() {
      const { publicKey, secretKey } = kem.keygen();
      return { publicKey, privateKey: secretKey };
    },
    encapsulate: (bytes) => renamed(kem.encapsulate(bytes)),
    decapsulate: (key, ciphertext) => kem.decapsulate(ciphertext, key),
  });
