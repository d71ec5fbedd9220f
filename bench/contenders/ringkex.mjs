/** This package, through its public API. */
import { fromNoble } from './byte-keys.mjs';

export const BACKEND_NAMES = { native: 'addon', wasm: 'WASM', js: 'js' };

/** The id of another commit's backend. */
export const earlierId = (backend) => `earlier-${backend}`;

/**
 * `load(name, pageFile)` resolves to an entry point, such as 'ringkex/poly', of one copy of the
 * package. In a browser, `pageFile` names the bundle that has it. `compared` is set when two
 * commits are compared, and `earlier` marks the other commit's copy.
 */
export const ringkex = ({ backend, compared, earlier }, load) => ({
  id: earlier ? earlierId(backend) : backend,
  name: `${earlier ? 'the other commit' : 'ringkex'}, ${BACKEND_NAMES[backend]}`,
  role: earlier ? 'earlier' : 'ours',
  extraWarmUps: backend === 'js' ? 3 : 0,

  async kem(scheme) {
    const library = await load(scheme.entry ?? 'ringkex', scheme.pageFile);
    if (scheme.entry === 'ringkex/noble') return fromNoble(library[scheme.noble]);
    const kem = library[scheme.export];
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

  async hpke({ scheme, aead, sync }) {
    const { generate, importPublicKey } = await this.kem(scheme);
    const library = await load('ringkex/hpke');
    const options = aead && { aead };
    const [seal, open] = (
      sync ? [library.sealSync, library.openSync] : [library.seal, library.open]
    ).map((call) => (key, bytes) => call(key, bytes, options));
    const same = (bytes) => bytes;
    return { generate, importPublicKey, seal, open, isSync: sync, toBytes: same, fromBytes: same };
  },

  async request(scheme) {
    const { generate, importPublicKey } = await this.kem(scheme);
    const { sealRequest, openRequest } = await load('ringkex/hpke', scheme.pageFile);
    return { generate, importPublicKey, sealRequest, openRequest };
  },

  rings: () => load('ringkex/poly'),

  async product({ n, moduli, modulo, Words }) {
    // No rival multiplies without WASM or native code.
    if (backend === 'js' && !compared) return undefined;
    const { createRing, createRnsRing } = await load('ringkex/poly');
    if (moduli.length > 1) return createRnsRing({ n, moduli, modulo });
    return createRing({ n, q: Words === Uint32Array ? Number(moduli[0]) : moduli[0], modulo });
  },
});
