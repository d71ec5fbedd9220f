/** The workload's HPKE: every hash, permutation, rate and cipher, whole and in pieces, accepted and refused. */
import { seeded } from '../data.mjs';
import { core, load } from '../library.mjs';
import { attempt } from './attempt.mjs';
import { flipped } from './kems.mjs';

/** Each text is long enough for its cipher's widest loop, or short enough for none. */
const SUITES = [
  ['HKDF-SHA256', 'AES-256-GCM', 700],
  ['HKDF-SHA384', 'AES-128-GCM', 40],
  ['HKDF-SHA512', 'ChaCha20-Poly1305', 1700],
  ['SHAKE256', 'ChaCha20-Poly1305', 40],
  ['TurboSHAKE128', 'AES-128-GCM', 40],
];

function* suiteSteps(kdf, aead, size) {
  const hpke = load('ringkex/hpke');
  const { mlkem512: kem } = load('ringkex');
  const [ikm, psk, pskId, aad, plaintext] = [64, 32, 4, 21, size].map(seeded(kdf).bytes);
  const options = { kdf, aead, psk, pskId };
  const secretsOf = ({ privateKey }, enc) => [
    ...[ikm, psk, plaintext, privateKey.toBytes()],
    kem.decapsulate(privateKey, enc.subarray(0, kem.sizes.ciphertext)),
  ];
  let pair;
  yield [
    `HPKE with ${kdf}: one message`,
    () => {
      pair = hpke.deriveKeyPair(kem, ikm);
      const sealed = hpke.sealSync(pair.publicKey, plaintext, { ...options, aad });
      for (const bytes of [flipped(sealed, sealed.length - 1), sealed]) {
        attempt(() => hpke.openSync(pair.privateKey, bytes, { ...options, aad }));
      }
      return secretsOf(pair, sealed);
    },
  ];
  yield [
    `HPKE with ${kdf}: no PSK`,
    () => secretsOf(pair, hpke.sealSync(pair.publicKey, plaintext, { kdf, aead })),
  ];
  yield [
    `HPKE with ${kdf}: a context`,
    async () => {
      const sender = await hpke.createSender(pair.publicKey, options);
      const recipient = await hpke.createRecipient(pair.privateKey, sender.enc, options);
      const sealed = await sender.seal(plaintext, aad);
      await recipient.open(sealed, aad);
      await recipient.open(sealed, aad).catch(() => {});
      return [...secretsOf(pair, sender.enc), await sender.export(pskId, 32)];
    },
  ];
}

/** A request that the second key of a list opens, and its response. */
const requestStep = (kdf, aead) => [
  `HPKE with ${kdf}: a request and its response`,
  async () => {
    const hpke = load('ringkex/hpke');
    const { mlkem512: kem } = load('ringkex');
    const [question, answer] = [40, 40].map(seeded(`${kdf} request`).bytes);
    const keys = [0, 1].map(() => kem.generateKeyPair().privateKey);
    const client = await hpke.sealRequest(keys[1].publicKey, question, { kdf, aead });
    const server = await hpke.openRequest(keys, client.sealed, { kdf, aead });
    await client.openResponse(await server.sealResponse(answer));
    const enc = client.sealed.subarray(7, 7 + kem.sizes.ciphertext);
    return [question, answer, ...keys.map((key) => kem.decapsulate(key, enc))];
  },
];

/**
 * Direct calls of the operations that the API uses only for a caller's cipher, or for inputs over
 * 64 KiB, which are too long to trace.
 */
function* pieceSteps() {
  const random = seeded('pieces');
  const none = new Uint8Array();
  for (const aead of [1, 2, 3]) {
    yield [
      `HPKE cipher ${aead} in pieces`,
      () => {
        const [key, nonce, aad, text] = [aead === 1 ? 16 : 32, 12, 64, 64].map(random.bytes);
        const [sum, first, last] = [20, 64, 80].map((length) => new Uint8Array(length));
        const { hpkeCipher } = core('hpke');
        hpkeCipher(aead, 0, 1, 2, 0, 0, 0, 64, first, text, aad, sum, key, nonce);
        hpkeCipher(aead, 0, 1, 2, 64, 64, 1, 64, last, text, none, sum, key, nonce);
        return [key, nonce, text];
      },
    ];
  }
  yield [
    'HPKE with extracted inputs',
    () => {
      const [secrets, inputs] = [new Uint8Array(108), [32, 32, 32, 32].map(random.bytes)];
      core('hpke').hpkeSchedule(0x40, 0, 2, 32, 12, 7, secrets, ...inputs);
      const nonce = secrets.slice(32, 44);
      core('hpke').hpkeNonce(1, 2, nonce);
      return [secrets, nonce, ...inputs];
    },
  ];
}

export function* hpkeSteps() {
  for (const suite of SUITES) yield* suiteSteps(...suite);
  for (const [kdf, aead] of SUITES) if (kdf.startsWith('HKDF')) yield requestStep(kdf, aead);
  yield* pieceSteps();
}
