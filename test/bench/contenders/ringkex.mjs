/** This package, through its public API. */

export const BACKEND_NAMES = { native: 'addon', wasm: 'WASM', js: 'plain JavaScript' };

/** `load.kem()` and `load.poly()` resolve to `ringkex` and `ringkex/poly` on this backend. */
export const ringkex = (backend, load) => ({
  id: backend,
  name: `ringkex, ${BACKEND_NAMES[backend]}`,
  role: 'ours',
  extraWarmUps: backend === 'js' ? 3 : 0,

  async kem(scheme) {
    const kem = (await load.kem())[scheme.export];
    return {
      generate() {
        const { publicKey, privateKey } = kem.generateKeyPair();
        return { publicKey: publicKey.toBytes(), privateKey };
      },
      encapsulate: (bytes) => kem.encapsulate(bytes),
      importPublicKey: (bytes) => kem.importPublicKey(bytes),
      encapsulateTo: (key) => kem.encapsulate(key),
      decapsulate: (key, ciphertext) => kem.decapsulate(key, ciphertext),
    };
  },

  async product({ n, moduli, Words }) {
    // No rival multiplies without WASM or native code.
    if (backend === 'js') return undefined;
    const { createRing, createRnsRing } = await load.poly();
    const modulo = 'x^n+1';
    if (moduli.length > 1) return createRnsRing({ n, moduli, modulo });
    return createRing({ n, q: Words === Uint32Array ? Number(moduli[0]) : moduli[0], modulo });
  },
});
