/** The Rust rivals, called from Rust. The requests are those of the program in bench/rivals. */
import { startChild } from './child.mjs';

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const toHex = (array) => bytesOf(array).toString('hex');
const fromHex = (text) => Buffer.from(text, 'hex');

function encapsulation(answer) {
  const [ciphertext, sharedSecret] = answer.split(' ').map(fromHex);
  return { ciphertext, sharedSecret };
}

/** The child keeps the keys. */
const keysIn = ({ ask, timer, close }) => ({
  generate: async () => ({ publicKey: fromHex(await ask('generate')) }),
  importPublicKey: (bytes) => ask('import', toHex(bytes)),
  timer,
  close,
});

const kemIn = (child) => ({
  ...keysIn(child),
  encapsulate: (bytes) => child.ask('encapsulate', toHex(bytes)).then(encapsulation),
  encapsulateTo: () => child.ask('encapsulate-to-imported').then(encapsulation),
  decapsulate: (_, ciphertext) => child.ask('decapsulate', toHex(ciphertext)).then(fromHex),
});

const hpkeIn = (child) => ({
  ...keysIn(child),
  seal: (_, plaintext) => child.ask('seal', toHex(plaintext)),
  open: (_, sealed) => child.ask('open', sealed).then(fromHex),
  toBytes: fromHex,
  fromBytes: toHex,
});

export const nativeRust = (program) => [
  {
    id: 'libcrux-native',
    name: 'libcrux, native',
    role: 'rival',
    kem: ({ size }) => size && kemIn(startChild(program, ['kem', size])),
  },
  {
    id: 'aws-lc-native',
    name: 'aws-lc-rs, native',
    role: 'rival',
    // It has every KEM of the main entry point.
    kem: ({ id, entry }) => (entry ? undefined : kemIn(startChild(program, ['aws-kem', id]))),
    hpke: ({ scheme, aead = 'AES-256-GCM', size }) =>
      hpkeIn(startChild(program, ['aws-hpke', scheme.id, aead, size])),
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
