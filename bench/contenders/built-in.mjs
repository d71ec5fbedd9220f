/** The rivals that come with a runtime. */

export const webCrypto = {
  id: 'webcrypto',
  name: 'WebCrypto',
  role: 'rival',
  extraWarmUps: 1,
  async kem({ webCrypto: name }) {
    if (!name) return undefined;
    const { subtle } = crypto;
    const algorithm = { name };
    const usages = ['encapsulateBits', 'decapsulateBits'];
    if (!subtle.encapsulateBits || !SubtleCrypto.supports?.('generateKey', algorithm))
      return undefined;
    const importPublicKey = (bytes) =>
      subtle.importKey('raw-public', bytes, algorithm, false, ['encapsulateBits']);
    async function encapsulateTo(key) {
      const { ciphertext, sharedKey } = await subtle.encapsulateBits(algorithm, key);
      return { ciphertext: new Uint8Array(ciphertext), sharedSecret: new Uint8Array(sharedKey) };
    }
    return {
      isAsync: true,
      async generate() {
        const { publicKey, privateKey } = await subtle.generateKey(algorithm, false, usages);
        return {
          publicKey: new Uint8Array(await subtle.exportKey('raw-public', publicKey)),
          privateKey,
        };
      },
      encapsulate: (bytes) => importPublicKey(bytes).then(encapsulateTo),
      importPublicKey,
      encapsulateTo,
      decapsulate: async (key, ciphertext) =>
        new Uint8Array(await subtle.decapsulateBits(algorithm, key, ciphertext)),
    };
  },
};

/** Public keys are passed raw, so that the rival spends no time on parsing DER. */
export const nodeCrypto = {
  id: 'node-crypto',
  name: 'node:crypto',
  role: 'rival',
  async kem({ id, size }) {
    if (!size || parseInt(process.versions.node) < 26) return undefined;
    const crypto = process.getBuiltinModule('node:crypto');
    const raw = (key) => ({ key, format: 'raw-public', asymmetricKeyType: id });
    function encapsulateTo(key) {
      const { ciphertext, sharedKey } = crypto.encapsulate(key);
      return { ciphertext, sharedSecret: sharedKey };
    }
    return {
      generate() {
        const { publicKey, privateKey } = crypto.generateKeyPairSync(id);
        return { publicKey: publicKey.export({ format: 'raw-public' }), privateKey };
      },
      encapsulate: (bytes) => encapsulateTo(raw(bytes)),
      importPublicKey: (bytes) => crypto.createPublicKey(raw(bytes)),
      encapsulateTo,
      decapsulate: (key, ciphertext) => crypto.decapsulate(key, ciphertext),
    };
  },
};
