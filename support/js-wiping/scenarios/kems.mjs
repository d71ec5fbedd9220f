import { throws } from 'node:assert';
import { withEachFailure } from '../host.mjs';

export const dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');

/** A key pair whose public half, in every form that the package keeps it, is known to be public. */
export function pairOf(kem, { publicly }) {
  const pair = kem.generateKeyPair();
  publicly(() => kem.importPublicKey(pair.publicKey.toBytes()));
  return pair;
}

/** The ciphertext is the one that every encapsulation to this key gives in this run. */
export function send(kem, publicKey, { publicly, receive }) {
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
  receive(sharedSecret);
  return publicly(() => ciphertext);
}

export function* kemScenarios(library) {
  const { mlkem768, xwing, mlkem768p256, newhope, nttru, exportPrivateKey } = library;
  for (const kem of [mlkem768, xwing, mlkem768p256, newhope, nttru]) {
    yield [
      `${kem.name} exchange`,
      async (tools) => {
        const { publicKey, privateKey } = pairOf(kem, tools);
        const ciphertext = send(kem, publicKey, tools);
        await withEachFailure(() => kem.generateKeyPair().privateKey[dispose]());
        await withEachFailure(() => send(kem, publicKey.toBytes(), tools));
        tools.receive(kem.decapsulate(privateKey, ciphertext));
        // A NewHope key destroys itself.
        if (kem !== newhope) privateKey.destroy();
      },
    ];
  }

  for (const kem of [mlkem768, xwing, mlkem768p256, nttru]) {
    yield [
      `${kem.name} seed, and a ciphertext of zeros`,
      (tools) => {
        const { privateKey } = pairOf(kem, tools);
        const imported = kem.importPrivateKey(tools.receive(privateKey.toBytes()));
        const decapsulate = () => kem.decapsulate(imported, new Uint8Array(kem.sizes.ciphertext));
        if (kem === mlkem768) tools.receive(decapsulate());
        else throws(decapsulate, { code: 'INVALID_CIPHERTEXT' });
        for (const key of [privateKey, imported]) key.destroy();
      },
    ];
  }

  yield [
    'an expanded key, whole and damaged',
    (tools) => {
      const { privateKey } = pairOf(mlkem768, tools);
      const expanded = tools.receive(exportPrivateKey(privateKey, 'expanded'));
      privateKey.destroy();
      mlkem768.importPrivateKey(expanded).destroy();
      expanded.fill(0, 0, 384);
      throws(() => mlkem768.importPrivateKey(expanded), { code: 'INVALID_KEY' });
    },
  ];
}
