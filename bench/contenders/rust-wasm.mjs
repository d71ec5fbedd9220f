/** The Rust rivals as WASM. Data goes to and from arrays that are allocated once. */

const libcrux = (load) => ({
  id: 'libcrux-wasm',
  name: 'libcrux as WASM',
  role: 'rival',
  async kem({ size }) {
    if (!size) return undefined;
    const { Party, memory } = await load();
    const party = Party.new(size);
    const layout = party.layout();
    const inside = [0, 2, 4, 6].map((i) => new Uint8Array(memory.buffer, layout[i], layout[i + 1]));
    const [seed, publicKey, ciphertext, secret] = inside;
    const coins = seed.subarray(0, 32);
    const pair = { publicKey: publicKey.slice() };
    const sent = { ciphertext: ciphertext.slice(), sharedSecret: secret.slice() };
    const received = secret.slice();
    function encapsulation() {
      sent.ciphertext.set(ciphertext);
      sent.sharedSecret.set(secret);
      return sent;
    }
    return {
      generate() {
        crypto.getRandomValues(seed);
        party.generate();
        pair.publicKey.set(publicKey);
        return pair;
      },
      encapsulate(bytes) {
        publicKey.set(bytes);
        crypto.getRandomValues(coins);
        party.encapsulate();
        return encapsulation();
      },
      importPublicKey(bytes) {
        publicKey.set(bytes);
        party.import_public_key();
      },
      encapsulateTo() {
        crypto.getRandomValues(coins);
        party.encapsulate_to_imported();
        return encapsulation();
      },
      decapsulate(_, bytes) {
        ciphertext.set(bytes);
        party.decapsulate();
        received.set(secret);
        return received;
      },
      close: () => party.free(),
    };
  },
});

const tfheNtt = (load) => ({
  id: 'tfhe-wasm',
  name: 'tfhe-ntt as WASM',
  role: 'rival',
  async product({ n, moduli, Words }) {
    const { Product, memory } = await load();
    // A modulus of 2^64 wraps to 0, which is how the Rust side expects it.
    const product = Product.new(n, BigUint64Array.from(moduli));
    const [left, right] = [...product.layout()].map(
      (address) => new Words(memory.buffer, address, n * moduli.length),
    );
    return {
      multiply(a, b, out) {
        left.set(a);
        right.set(b);
        product.multiply();
        out.set(left);
      },
      close: () => product.free(),
    };
  },
});

/** `load(build)` resolves to wasm-pack's initialised classes and their `memory`. */
export const rustAsWasm = (load) => [
  libcrux(() => load('simd')),
  tfheNtt(() => load('simd')),
  tfheNtt(() => load('scalar')),
];
