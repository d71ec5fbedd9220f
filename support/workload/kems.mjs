/** The workload's key exchanges and key files. */
import { seeded } from '../data.mjs';
import { load } from '../library.mjs';
import { attempt } from './attempt.mjs';

export const isNistHybrid = ({ name }) => /-P\d+$/.test(name);

export function allKems() {
  return Object.values({ ...load('ringkex'), ...load('ringkex/research') }).filter(
    (value) => value.encapsulate,
  );
}

export function flipped(bytes, at) {
  const copy = Uint8Array.from(bytes);
  copy[at] ^= 1;
  return copy;
}

function* exchangeSteps(kem) {
  const { name, sizes } = kem;
  const { encapsulateWith, generateKeyPairWith } = load('ringkex/testing');
  const seedOf = (key) => (sizes.privateKey ? [key.toBytes()] : []);
  let publicKey, privateKey, sent;
  const exchange = () => {
    ({ publicKey, privateKey } = kem.generateKeyPair());
    sent = kem.encapsulate(publicKey.toBytes());
    return [...seedOf(privateKey), sent.sharedSecret];
  };
  const decapsulate = (ciphertext) => {
    const secrets = seedOf(privateKey);
    return [...secrets, attempt(() => kem.decapsulate(privateKey, ciphertext))];
  };

  yield [`${name} exchange`, exchange];
  yield [`${name} accepts`, () => decapsulate(sent.ciphertext)];
  if (!sizes.privateKey) yield [`${name} exchange`, exchange];
  const rejects = /ML-KEM|X-Wing/.test(name) ? 'rejects implicitly' : 'meets a changed ciphertext';
  yield [`${name} ${rejects}`, () => decapsulate(flipped(sent.ciphertext, 5))];
  yield [`${name} exchange`, exchange];
  yield [`${name} accepts under another key`, () => decapsulate(sent.ciphertext)];
  if (!sizes.privateKey) yield [`${name} exchange`, exchange];
  yield [`${name} meets zeros`, () => decapsulate(new Uint8Array(sizes.ciphertext))];
  yield [
    `${name} imports`,
    () => [
      kem.encapsulate(kem.importPublicKey(publicKey.toBytes())).sharedSecret,
      ...seedOf(privateKey).flatMap((seed) => seedOf(kem.importPrivateKey(seed))),
    ],
  ];
  yield [
    `${name} meets bad public keys`,
    () =>
      [0, 0xff].flatMap((byte) => {
        const bytes = new Uint8Array(sizes.publicKey).fill(byte);
        attempt(() => kem.importPublicKey(bytes));
        return attempt(() => kem.encapsulate(bytes).sharedSecret);
      }),
  ];
  yield [
    `${name} with given randomness`,
    () => {
      // Each scheme takes one of these lengths, and refuses the other.
      const [seeds, coins] = ['seeds', 'coins'].map((use) => [32, 64].map(seeded(use).bytes));
      for (const bytes of seeds) attempt(() => generateKeyPairWith(kem, bytes));
      for (const bytes of coins) attempt(() => encapsulateWith(kem, publicKey, bytes));
      return [...seeds, ...coins];
    },
  ];
}

/** Enough uses of one key to build its table and use it. A point on the twist gets none. */
function* reusedKeySteps() {
  const { xwing } = load('ringkex');
  const bytes = xwing.generateKeyPair().publicKey.toBytes();
  const onTwist = bytes.slice().fill(0, -32).fill(2, -32, -31);
  const reuse = (key) => Array.from({ length: 10 }, () => xwing.encapsulate(key).sharedSecret);
  yield [
    'X-Wing reuses keys',
    () => [bytes, onTwist].flatMap((key) => reuse(xwing.importPublicKey(key)).slice(-2)),
  ];
}

/** Few steps, since a scalar multiplication is slow under the checks. */
function* nistSteps(kem) {
  const { name, sizes } = kem;
  const { encapsulateWith } = load('ringkex/testing');
  const { publicKey, privateKey } = kem.generateKeyPair();
  const [bytes, seed] = [publicKey.toBytes(), privateKey.toBytes()];
  let sent;
  yield [
    `${name} exchange`,
    () => {
      sent = kem.encapsulate(bytes);
      return [kem.importPrivateKey(seed).toBytes(), sent.sharedSecret];
    },
  ];
  yield [`${name} accepts`, () => [kem.decapsulate(privateKey, sent.ciphertext), seed]];
  yield [
    `${name} rejects implicitly`,
    () => [kem.decapsulate(privateKey, flipped(sent.ciphertext, 5))],
  ];
  yield [
    `${name} meets points off the curve`,
    () => {
      const key = flipped(bytes, sizes.publicKey - 1);
      attempt(() => kem.importPublicKey(key));
      attempt(() => kem.encapsulate(key));
      attempt(() => kem.decapsulate(privateKey, flipped(sent.ciphertext, sizes.ciphertext - 1)));
      return [seed];
    },
  ];
  yield [
    `${name} meets candidates that are out of range`,
    () => {
      // After m, P-256 passes over two of its four candidates. P-384 has only one, and refuses.
      const coins = seeded(name).bytes(name.endsWith('256') ? 160 : 80);
      attempt(() => encapsulateWith(kem, publicKey, coins.fill(0xff, 32, 96)));
      return [coins.subarray(0, 32), kem.encapsulate(kem.importPublicKey(bytes)).sharedSecret];
    },
  ];
}

function* nobleSteps() {
  const { ml_kem768: kem } = load('ringkex/noble');
  yield [
    'ML-KEM-768 decapsulates from expanded bytes',
    () => {
      const { publicKey, secretKey } = kem.keygen();
      const secret = kem.decapsulate(kem.encapsulate(publicKey).cipherText, secretKey);
      return [secret, secretKey.subarray(0, publicKey.length - 32), secretKey.subarray(-32)];
    },
  ];
}

function* keyFileSteps(kem) {
  const keys = load('ringkex/keys');
  const { privateKey } = kem.generateKeyPair();
  const seed = privateKey.toBytes();
  for (const format of ['pem', 'der', 'jwk']) {
    const roundTrip = () => keys.importPrivateKey(keys.exportPrivateKey(privateKey, format));
    yield [`${kem.name} ${format}`, () => [roundTrip().toBytes()]];
  }
  yield [
    `${kem.name} fingerprint`,
    () => {
      keys.fingerprint(privateKey.publicKey);
      return [seed];
    },
  ];
  yield [
    `${kem.name} meets a JWK whose halves differ`,
    () => {
      const { pub } = keys.exportPublicKey(kem.generateKeyPair().publicKey, 'jwk');
      attempt(() => keys.importPrivateKey({ ...keys.exportPrivateKey(privateKey, 'jwk'), pub }));
      return [seed];
    },
  ];
  if (!kem.name.startsWith('ML-KEM')) return;
  yield [
    `${kem.name} meets a seed of hex digits`,
    () => {
      const digits = Buffer.from(Buffer.from(seed).toString('hex', 0, 32));
      attempt(() => kem.importPrivateKey(digits));
      return [digits];
    },
  ];
  yield [
    `${kem.name} expanded`,
    () => {
      const expanded = keys.exportPrivateKey(privateKey, 'expanded');
      kem.importPrivateKey(expanded).toBytes();
      attempt(() => kem.importPrivateKey(flipped(expanded, expanded.length - 40)));
      // dk = s || ek || H(ek) || z
      return [seed, expanded.subarray(0, kem.sizes.publicKey - 32), expanded.subarray(-32)];
    },
  ];
}

export function* kemSteps() {
  const standard = allKems().filter(({ name }) => /ML-KEM|X-Wing/.test(name));
  for (const kem of allKems()) yield* (isNistHybrid(kem) ? nistSteps : exchangeSteps)(kem);
  yield* reusedKeySteps();
  for (const kem of standard) yield* keyFileSteps(kem);
  yield* nobleSteps();
}
