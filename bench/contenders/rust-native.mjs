/** The Rust rivals, called from Rust. The requests are those of bench/rivals/src/main.rs. */
import { startChild } from './child.mjs';

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const toHex = (array) => bytesOf(array).toString('hex');
const fromHex = (text) => Buffer.from(text, 'hex');

function encapsulation(answer) {
  const [ciphertext, sharedSecret] = answer.split(' ').map(fromHex);
  return { ciphertext, sharedSecret };
}

export const nativeRust = (program) => [
  {
    id: 'libcrux-native',
    name: 'libcrux, native',
    role: 'rival',
    kem({ size }) {
      if (!size) return undefined;
      const { ask, timer, close } = startChild(program, ['kem', size]);
      return {
        generate: async () => ({ publicKey: fromHex(await ask('generate')) }),
        encapsulate: (bytes) => ask('encapsulate', toHex(bytes)).then(encapsulation),
        importPublicKey: (bytes) => ask('import', toHex(bytes)),
        encapsulateTo: () => ask('encapsulate-to-imported').then(encapsulation),
        decapsulate: (_, ciphertext) => ask('decapsulate', toHex(ciphertext)).then(fromHex),
        timer,
        close,
      };
    },
  },
  {
    id: 'tfhe-native',
    name: 'tfhe-ntt, native',
    role: 'rival',
    product({ n, moduli }) {
      const { ask, timer, close } = startChild(program, [
        'product',
        n,
        ...moduli.map((q) => q % 2n ** 64n),
      ]);
      return {
        multiply: async (a, b, out) =>
          bytesOf(out).set(fromHex(await ask('multiply', toHex(a), toHex(b)))),
        timer,
        close,
      };
    },
  },
];
