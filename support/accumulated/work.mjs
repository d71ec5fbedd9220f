/**
 * Seeded work whose every result goes into one digest. It runs on an implementation: ours.mjs, or
 * the independent one in reference.mjs.
 */
import { createCipheriv, createHash } from 'node:crypto';
import { NAMED_RINGS } from '../poly/rings.mjs';
import { seeded } from '../data.mjs';

/** The lengths of the randomness for a key and for an encapsulation, and how many exchanges to run. */
const KEMS = {
  'ML-KEM-512': { keyBytes: 64, coinBytes: 32, count: 100, hpkeId: 0x40 },
  'ML-KEM-768': { keyBytes: 64, coinBytes: 32, count: 100, hpkeId: 0x41 },
  'ML-KEM-1024': { keyBytes: 64, coinBytes: 32, count: 100, hpkeId: 0x42 },
  'X-Wing': { keyBytes: 32, coinBytes: 64, count: 40, hpkeId: 0x647a },
  'MLKEM768-P256': { keyBytes: 32, coinBytes: 160, count: 12 },
  'MLKEM1024-P384': { keyBytes: 32, coinBytes: 80, count: 6 },
  NewHope: { keyBytes: 64, coinBytes: 32, count: 40 },
  NTTRU: { keyBytes: 32, coinBytes: 32, count: 20 },
};
const STANDARD_KEMS = Object.keys(KEMS).filter((name) => KEMS[name].hpkeId);
const KDFS = { 'HKDF-SHA256': 1, 'HKDF-SHA384': 2, 'HKDF-SHA512': 3, SHAKE256: 0x11 };
const AEADS = [
  { name: 'AES-128-GCM', id: 1, keySize: 16 },
  { name: 'AES-256-GCM', id: 2, keySize: 32 },
  { name: 'export-only', id: 0xffff },
];

const GOLDILOCKS = 2n ** 64n - 2n ** 32n + 1n;
/** The largest primes of 49 and 59 bits that are 1 modulo 2^14. */
const [PRIME49, PRIME59] = [562949952847873n, 576460752303210497n];
const PRODUCT_RINGS = [
  ...Object.values(NAMED_RINGS),
  ...[PRIME49, PRIME59, 2 ** 32, 2].map((q) => ({ n: 128, q, modulo: 'x^n+1' })),
  ...['kred', 'montgomery', 'plantard', 'shoup', 'ptntt', 'iptntt', 'karatsuba-ntt', 'crt'].map(
    (method) => ({ n: 256, q: 12289, modulo: 'x^n+1', method }),
  ),
];
const TRANSFORM_RINGS = ['x^n+1', 'x^n-1'].flatMap((modulo) => [
  ...[12289, 8380417, 998244353, PRIME49, PRIME59, GOLDILOCKS].map((q) => ({ n: 256, q, modulo })),
  { n: 48, q: 12289, modulo },
]);

function* exchanges(implementation, random, name) {
  const { keyBytes, coinBytes, count } = KEMS[name];
  for (let i = 0; i < count; i++) {
    const party = implementation.party(name, random.bytes(keyBytes));
    const { ciphertext, sharedSecret } = party.encapsulate(random.bytes(coinBytes));
    const altered = ciphertext.slice();
    altered[random.below(altered.length)] ^= 1 << random.below(8);
    yield* [party.publicKey, ciphertext, sharedSecret];
    yield* [party.decapsulate(ciphertext), party.decapsulate(altered)];
  }
}

function* keyFiles(implementation, random, name) {
  for (let i = 0; i < 8; i++)
    yield* implementation.keyFiles(name, random.bytes(KEMS[name].keyBytes));
}

function sealWithAes({ name, keySize }, keyAndNonce, plaintext) {
  const cipher = createCipheriv(
    name,
    keyAndNonce.subarray(0, keySize),
    keyAndNonce.subarray(keySize),
  );
  return new Uint8Array(
    Buffer.concat([cipher.update(plaintext), cipher.final(), cipher.getAuthTag()]),
  );
}

/**
 * A sender is randomised, so only the recipient's side can give a fixed digest. Any `enc` gives the
 * recipient some secret. With `reveal`, its cipher returns the key and the nonce in place of a
 * plaintext, and a message is then sealed with those.
 */
async function* suites(implementation, random, name) {
  const some = (least) => random.bytes(least + random.below(150));
  const kem = { name, id: KEMS[name].hpkeId };
  for (const [kdfName, kdfId] of Object.entries(KDFS)) {
    for (const aead of AEADS) {
      for (const mode of [{ info: some(0) }, { info: some(0), psk: some(32), pskId: some(1) }]) {
        const suite = { kem, kdf: { name: kdfName, id: kdfId }, aead };
        const key = await implementation.hpkeKey(suite, some(64));
        const enc = random.bytes(key.encBytes);
        const recipient = await key.recipient(enc, mode);
        yield* [key.publicKey, await recipient.export(some(0), 1 + random.below(200))];
        if (!aead.keySize) continue;
        const revealing = await key.recipient(enc, mode, { reveal: true });
        for (let i = 0; i < 3; i++) {
          const keyAndNonce = await revealing.open(new Uint8Array(16));
          yield* [keyAndNonce, await recipient.open(sealWithAes(aead, keyAndNonce, some(0)))];
        }
      }
    }
  }
}

/** Coefficients span their whole type, so most are not reduced. */
const polynomial = (random, Type, n) => new Type(random.bytes(n * Type.BYTES_PER_ELEMENT).buffer);

function* products(implementation, random) {
  for (const options of PRODUCT_RINGS) {
    const ring = implementation.ring(options);
    const [a, b, c] = [Int16Array, Uint32Array, BigInt64Array].map((Type) =>
      polynomial(random, Type, options.n),
    );
    yield* [ring.multiply(a, b), ring.multiply(ring.prepare(c), c), ring.dot([a, b], [c, b])].map(
      String,
    );
  }
}

function* transforms(implementation, random) {
  for (const options of TRANSFORM_RINGS) {
    const ring = implementation.ring(options);
    const a = polynomial(random, BigInt64Array, options.n);
    yield* [ring.root, ring.ntt(a), ring.intt(a)].map(String);
  }
}

const each = (names, what, results) =>
  names.map((name) => [`${name} ${what}`, (...args) => results(...args, name)]);

export const WORK = Object.fromEntries([
  ...each(Object.keys(KEMS), 'exchanges', exchanges),
  ...each(STANDARD_KEMS, 'key files', keyFiles),
  ...each(STANDARD_KEMS, 'HPKE suites', suites),
  ['ring products', products],
  ['ring transforms', transforms],
]);

/** The SHA-256 of one piece of work's results, each after its length. */
export async function digestOf(name, implementation) {
  const hash = createHash('sha256');
  for await (const result of WORK[name](implementation, seeded(`accumulated ${name}`))) {
    hash.update(`${result.length}:`).update(result);
  }
  return hash.digest('hex');
}
