/** The rivals from npm. Each is imported at its first use, so that a first call includes that. */
import { fromNoble, onBytes, renamed } from './byte-keys.mjs';

export const noble = {
  id: 'noble',
  name: '@noble/post-quantum',
  role: 'rival',
  extraWarmUps: 1,
  async kem({ noble: name }, work) {
    const library = /^ml_kem\d+$/.test(name)
      ? await import('@noble/post-quantum/ml-kem.js')
      : await import('@noble/post-quantum/hybrid.js');
    const kem = library[name];
    const api = fromNoble(kem);
    // Preparing a key pays only if the key is used again.
    if (!kem.prepare || work === 'exchange') return api;
    let own;
    return {
      ...api,
      generate() {
        const pair = api.generate();
        own = kem.prepare(pair.publicKey);
        return pair;
      },
      importPublicKey: (bytes) => kem.prepare(bytes),
      encapsulateTo: (key) => renamed(key.encapsulate()),
      decapsulate: (key, ciphertext) => own.decapsulate(ciphertext, key),
    };
  },
};

const liboqsInstances = {};

export const liboqs = {
  id: 'liboqs',
  name: '@oqs/liboqs-js',
  role: 'rival',
  async kem({ size }) {
    if (!size) return undefined;
    const library = await import('@oqs/liboqs-js/kem');
    const kem = (liboqsInstances[size] ??= await library[`createMLKEM${size}`]());
    return onBytes({
      generate() {
        const { publicKey, secretKey } = kem.generateKeyPair();
        return { publicKey, privateKey: secretKey };
      },
      encapsulate: (bytes) => kem.encapsulate(bytes),
      decapsulate: (key, ciphertext) => kem.decapsulate(ciphertext, key),
    });
  },
};

export const libsodium = {
  id: 'libsodium',
  name: 'libsodium-wrappers',
  role: 'rival',
  async kem(scheme) {
    const { default: sodium } = await import('libsodium-wrappers');
    await sodium.ready;
    const [generate, encapsulate, decapsulate] = ['keypair', 'enc', 'dec'].map(
      (operation) => sodium[`crypto_kem_${scheme.export}_${operation}`],
    );
    if (!generate) return undefined;
    return onBytes({
      generate,
      encapsulate,
      decapsulate: (key, ciphertext) => decapsulate(ciphertext, key),
    });
  },
};

/**
 * The hpke package uses the runtime's WebCrypto for everything, so it runs only where that has the KEM
 * and the cipher.
 */
async function suiteFor({ scheme: { webCrypto, size }, aead }) {
  const supported = (name) => globalThis.SubtleCrypto?.supports?.('generateKey', name);
  if (!supported(webCrypto) || (aead && !supported(aead))) return undefined;
  const library = await import('hpke');
  const kem = library[size ? `KEM_ML_KEM_${size}` : 'KEM_MLKEM768_X25519'];
  const cipher = aead ? library[`AEAD_${aead.replace('-', '')}`] : library.AEAD_AES_256_GCM;
  return new library.CipherSuite(kem, library.KDF_HKDF_SHA256, cipher);
}

export const hpkePackage = {
  id: 'hpke',
  name: 'hpke on WebCrypto',
  role: 'rival',
  extraWarmUps: 1,
  async hpke(message) {
    const suite = await suiteFor(message);
    if (!suite) return undefined;
    return {
      async generate() {
        const pair = await suite.GenerateKeyPair();
        return { publicKey: await suite.SerializePublicKey(pair.publicKey), privateKey: pair };
      },
      importPublicKey: (bytes) => suite.DeserializePublicKey(bytes),
      seal: (key, plaintext) => suite.Seal(key, plaintext),
      open: (pair, { encapsulatedSecret, ciphertext }) =>
        suite.Open(pair, encapsulatedSecret, ciphertext),
      toBytes: ({ encapsulatedSecret, ciphertext }) =>
        Uint8Array.from([...encapsulatedSecret, ...ciphertext]),
      fromBytes: (bytes) => ({
        encapsulatedSecret: bytes.slice(0, suite.KEM.Nenc),
        ciphertext: bytes.slice(suite.KEM.Nenc),
      }),
    };
  },
};

/** Its calls for plain bytes, which leave out Binary HTTP and padding. A client keeps its imported key. */
export const ohttp = {
  id: 'ohttp',
  name: 'ohttp-ts on WebCrypto',
  role: 'rival',
  extraWarmUps: 1,
  async request(scheme) {
    const suite = await suiteFor({ scheme });
    if (!suite) return undefined;
    const { KeyConfig, OHTTPClient, OHTTPServer } = await import('ohttp-ts');
    const labels = { requestLabel: 'ringkex request', responseLabel: 'ringkex response' };
    const symmetricAlgorithms = [{ kdfId: suite.KDF.id, aeadId: suite.AEAD.id }];
    return {
      async generate() {
        const config = await KeyConfig.generate(suite, 0);
        return { publicKey: config.publicKey, privateKey: new OHTTPServer([config], labels) };
      },
      importPublicKey: (publicKey) =>
        new OHTTPClient(
          suite,
          { keyId: 0, kemId: suite.KEM.id, publicKey, symmetricAlgorithms },
          labels,
        ),
      async sealRequest(client, plaintext) {
        const { encapsulatedRequest: sealed, context } = await client.encapsulate(plaintext);
        return { sealed, openResponse: (bytes) => context.decryptResponse(bytes) };
      },
      async openRequest(server, sealed) {
        const { request: plaintext, context } = await server.decapsulate(sealed);
        return { plaintext, sealResponse: (bytes) => context.encryptResponse(bytes) };
      },
    };
  },
};
