/** What hermes.mjs runs on Hermes. It prints each row's samples, in ms: ours and then noble's. */
import './hermes-host.mjs';
import 'ringkex/fallback';
import { ml_kem768_x25519 } from '@noble/post-quantum/hybrid.js';
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { mlkem768, xwing } from 'ringkex';

const TURNS = 9;
const BATCH_MS = 150;

const ours = (kem) => ({
  generate() {
    const { publicKey, privateKey } = kem.generateKeyPair();
    return [publicKey.toBytes(), privateKey];
  },
  encapsulate(publicKey) {
    const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
    return [ciphertext, sharedSecret];
  },
  decapsulate: (privateKey, ciphertext) => kem.decapsulate(privateKey, ciphertext),
});

const noble = (kem) => ({
  generate() {
    const { publicKey, secretKey } = kem.keygen();
    return [publicKey, secretKey];
  },
  encapsulate(publicKey) {
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
    return [cipherText, sharedSecret];
  },
  decapsulate: (privateKey, ciphertext) => kem.decapsulate(ciphertext, privateKey),
});

function exchange(sender, recipient) {
  const [publicKey, privateKey] = recipient.generate();
  const [ciphertext, sent] = sender.encapsulate(publicKey);
  const received = recipient.decapsulate(privateKey, ciphertext);
  if (sent.join() !== received.join()) throw new Error('the secrets differ');
}

/** Hermes's shell has no finer clock than Date's. */
function time(contender) {
  const start = Date.now();
  let count = 0;
  for (; Date.now() - start < BATCH_MS; count++) exchange(contender, contender);
  return (Date.now() - start) / count;
}

function race(name, contenders) {
  exchange(contenders[0], contenders[1]);
  exchange(contenders[1], contenders[0]);
  const samples = [[], []];
  for (let turn = 0; turn < TURNS; turn++)
    contenders.forEach((one, i) => samples[i].push(time(one)));
  return { name, samples };
}

print(
  JSON.stringify([
    race('ML-KEM-768 exchange', [ours(mlkem768), noble(ml_kem768)]),
    race('X-Wing exchange', [ours(xwing), noble(ml_kem768_x25519)]),
  ]),
);
