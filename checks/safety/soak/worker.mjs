/** Does batches of exchanges on request. No key is destroyed, and bad calls are mixed in. */
import assert from 'node:assert/strict';
import { parentPort } from 'node:worker_threads';
import { detach } from '../../../support/boundary/buffers.mjs';
import { allKems, flipped } from '../../../support/workload/kems.mjs';

const kems = allKems();
const same = (a, b) => Buffer.compare(a, b) === 0;
const refused = (code, action) => assert.throws(action, { name: 'RingkexError', code });

const BAD_CALLS = [
  (kem, { privateKey }, ciphertext) =>
    refused('INVALID_LENGTH', () => kem.decapsulate(privateKey, ciphertext.subarray(1))),
  (kem, { privateKey }, ciphertext) =>
    refused('INVALID_TYPE', () => kem.decapsulate(ciphertext, privateKey)),
  (kem, { publicKey }) =>
    refused('INVALID_TYPE', () => kem.encapsulate(detach(publicKey.toBytes()))),
  (kem, { publicKey }) =>
    refused('WRONG_ALGORITHM', () => kems.find((other) => other !== kem).encapsulate(publicKey)),
  () => {
    const kem = kems.find(({ name }) => name === 'ML-KEM-768');
    refused('INVALID_KEY', () => kem.encapsulate(new Uint8Array(kem.sizes.publicKey).fill(255)));
  },
  (kem) => {
    const { publicKey, privateKey } = kem.generateKeyPair();
    const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
    if (kem.name === 'NTTRU') {
      refused('INVALID_CIPHERTEXT', () => kem.decapsulate(privateKey, flipped(ciphertext, 1)));
    } else assert.ok(!same(kem.decapsulate(privateKey, ciphertext.fill(7, 0, 512)), sharedSecret));
  },
];

let turn = 0;

function exchange() {
  const kem = kems[turn % kems.length];
  const round = Math.floor(turn++ / kems.length);
  const keys = kem.generateKeyPair();
  const sent = kem.encapsulate(round & 1 ? keys.publicKey : keys.publicKey.toBytes());
  if (round % 17 === 0) BAD_CALLS[round % BAD_CALLS.length](kem, keys, sent.ciphertext);
  return same(kem.decapsulate(keys.privateKey, sent.ciphertext), sent.sharedSecret);
}

/** One exchange of each batch has the main thread as its other party. */
let waiting;
let batches = 0;

parentPort.on('message', ({ count, reply }) => {
  let disagreements = 0;
  if (reply) {
    const secret = waiting.kem.decapsulate(waiting, reply.ciphertext);
    if (!same(secret, reply.sharedSecret)) disagreements++;
  }
  for (let i = 0; i < count; i++) if (!exchange()) disagreements++;
  waiting = kems[batches++ % kems.length].generateKeyPair().privateKey;
  parentPort.postMessage({
    disagreements,
    name: waiting.kem.name,
    key: waiting.publicKey.toBytes(),
  });
});
