/**
 * `node test/accumulated/reference.mjs` prints digests.json, from code that shares nothing with the
 * package: noble for ML-KEM and its hybrids, the models in ../research for NewHope and NTTRU, the `hpke`
 * package for HPKE, BigInt arithmetic for rings, and the writer below for key files.
 */
import { ml_kem768_p256, ml_kem768_x25519, ml_kem1024_p384 } from '@noble/post-quantum/hybrid.js';
import { ml_kem512, ml_kem768, ml_kem1024 } from '@noble/post-quantum/ml-kem.js';
import * as algorithms from '@panva/hpke-noble';
import { AEAD_EXPORT_ONLY, CipherSuite } from 'hpke';
import { big, evaluate, mod, power, product } from '../../support/poly/oracle.mjs';
import { concat, list } from '../research/model.mjs';
import * as newhope from '../research/newhope-model.mjs';
import * as nttru from '../research/nttru-model.mjs';
import { fromHex } from '../../support/data.mjs';
import { WORK, digestOf } from '../../support/accumulated/work.mjs';

/** Each with the DER of its OID, from RFC 9935 or X-Wing's draft. */
const NOBLE = {
  'ML-KEM-512': { kem: ml_kem512, oid: '0609608648016503040401' },
  'ML-KEM-768': { kem: ml_kem768, oid: '0609608648016503040402' },
  'ML-KEM-1024': { kem: ml_kem1024, oid: '0609608648016503040403' },
  'X-Wing': { kem: ml_kem768_x25519, oid: '060b2b0601040183e62d81c87a', alg: 'MLKEM768-X25519' },
  'MLKEM768-P256': { kem: ml_kem768_p256 },
  'MLKEM1024-P384': { kem: ml_kem1024_p384 },
};

function nobleParty({ kem }, seed) {
  const { publicKey, secretKey } = kem.keygen(seed);
  return {
    publicKey,
    encapsulate(coins) {
      const { cipherText, sharedSecret } = kem.encapsulate(publicKey, coins);
      return { ciphertext: cipherText, sharedSecret };
    },
    decapsulate(ciphertext) {
      try {
        return kem.decapsulate(ciphertext, secretKey);
      } catch (error) {
        if (/point/.test(error.message)) return 'rejected';
        throw error;
      }
    },
  };
}

function newhopeParty(seed) {
  const party = newhope.generate(seed);
  return { ...party, encapsulate: (coins) => newhope.encapsulate(party.publicKey, coins) };
}

/** The model does not decrypt: NTTRU accepts the ciphertext that was sent, and no altered one. */
function nttruParty(seed) {
  const [f, g] = nttru.secrets(nttru.stream(seed, 768)).map(nttru.ntt);
  // Each residue lies in a field of q^3 elements, where the inverse is the power q^3 - 2.
  let inverse = list(nttru.N, (at) => Number(at % 3 === 0));
  for (const bit of (nttru.Q ** 3 - 2).toString(2)) {
    inverse = nttru.multiply(inverse, inverse);
    if (bit === '1') inverse = nttru.multiply(inverse, f);
  }
  // The public key is in Montgomery's form.
  const publicKey = nttru.pack(nttru.multiply(g, inverse).map((x) => (x * 2 ** 16) % nttru.Q));
  let sent;
  return {
    publicKey,
    encapsulate: (coins) => (sent = nttru.encapsulate(publicKey, coins)),
    decapsulate: (ciphertext) =>
      Buffer.compare(ciphertext, sent.ciphertext) ? 'rejected' : sent.sharedSecret,
  };
}

/** No element here is 128 to 255 bytes long. */
function element(tag, ...parts) {
  const { length } = concat(...parts);
  return concat([tag], length < 128 ? [length] : [0x82, length >> 8, length], ...parts);
}

function* keyFiles(name, seed) {
  const { kem, oid, alg = name } = NOBLE[name];
  const { publicKey, secretKey } = kem.keygen(seed);
  const text = (bytes, encoding) => Buffer.from(bytes).toString(encoding);
  const algorithm = element(0x30, fromHex(oid));
  const spki = element(0x30, algorithm, element(0x03, [0], publicKey));
  const pkcs8 = element(
    0x30,
    [2, 1, 0],
    algorithm,
    element(0x04, name === 'X-Wing' ? seed : element(0x80, seed)),
  );
  const jwk = { kty: 'AKP', alg, pub: text(publicKey, 'base64url') };
  for (const [label, der, members, key] of [
    ['PUBLIC KEY', spki, jwk, publicKey],
    ['PRIVATE KEY', pkcs8, { ...jwk, priv: text(seed, 'base64url') }, seed],
  ]) {
    const body = text(der, 'base64').replace(/.{1,64}/g, '$&\n');
    const pem = `-----BEGIN ${label}-----\n${body}-----END ${label}-----\n`;
    for (const file of [der, pem, JSON.stringify(members)]) yield* [file, key];
  }
  if (name !== 'X-Wing') yield secretKey;
}

const factory = (kind, { id }) =>
  Object.entries({ ...algorithms, AEAD_EXPORT_ONLY }).find(
    ([name, make]) => name.startsWith(kind) && make().id === id,
  )[1];

async function hpkeKey({ kem, kdf, aead }, ikm) {
  const suiteWith = (cipher) => new CipherSuite(factory('KEM', kem), factory('KDF', kdf), cipher);
  const cipher = factory('AEAD', aead);
  const revealing = () => ({ ...cipher(), Open: async (key, nonce) => concat(key, nonce) });
  const suite = suiteWith(cipher);
  const pair = await suite.DeriveKeyPair(ikm);
  return {
    publicKey: await suite.SerializePublicKey(pair.publicKey),
    encBytes: suite.KEM.Nenc,
    async recipient(enc, mode, { reveal } = {}) {
      const context = await suiteWith(reveal ? revealing : cipher).SetupRecipient(pair, enc, mode);
      return {
        export: (...args) => context.Export(...args),
        open: (sealed) => context.Open(sealed),
      };
    },
  };
}

/** The smallest number of exactly this order modulo the prime q. */
function smallestRoot(order, q) {
  for (let base = 2n; ; base++) {
    const root = power(base, (q - 1n) / BigInt(order), q);
    const all = list(order, (k) => power(root, BigInt(k), q));
    if (new Set(all).size < order) continue;
    // The orders here have no prime factor but 2 and 3.
    const generators = all.filter((_, k) => k % 2 !== 0 && (order % 3 !== 0 || k % 3 !== 0));
    return generators.reduce((a, b) => (a < b ? a : b));
  }
}

/** The smallest generator modulo each prime of the work, from sympy's `primitive_root`. */
const GENERATORS = new Map([
  [12289n, 11n],
  [8380417n, 10n],
  [998244353n, 3n],
  [562949952847873n, 7n],
  [576460752303210497n, 3n],
  [18446744069414584321n, 7n],
]);

function ring(options) {
  const { n, modulo } = options;
  const q = BigInt(options.q);
  const negacyclic = modulo === 'x^n+1';
  const root = () =>
    negacyclic ? smallestRoot(2 * n, q) : power(GENERATORS.get(q), (q - 1n) / BigInt(n), q);
  const pointsOf = (w) => list(n, (j) => power(w, BigInt(negacyclic ? 2 * j + 1 : j), q));
  const inverse = (x) => power(x, q - 2n, q);
  const multiply = (a, b) => product(a, b, options);
  return {
    get root() {
      return root();
    },
    multiply,
    prepare: (a) => a,
    dot: (left, right) =>
      left
        .map((a, i) => multiply(a, right[i]))
        .reduce((sum, term) => sum.map((x, i) => (x + term[i]) % q)),
    ntt: (a) => pointsOf(root()).map((x) => evaluate(a, x, q)),
    /** Coefficient i is the sum over j of value j divided by n and by point j to the power i. */
    intt(values) {
      const steps = pointsOf(inverse(root()));
      let terms = big(values).map((value) => value * inverse(BigInt(n)));
      return list(n, () => {
        const sum = terms.reduce((a, b) => a + b);
        terms = terms.map((term, j) => (term * steps[j]) % q);
        return mod(sum, q);
      });
    },
  };
}

const PARTIES = { NewHope: newhopeParty, NTTRU: nttruParty };
const party = (name, seed) => PARTIES[name]?.(seed) ?? nobleParty(NOBLE[name], seed);

const digests = {};
for (const name of Object.keys(WORK))
  digests[name] = await digestOf(name, { party, keyFiles, hpkeKey, ring });
console.log(JSON.stringify(digests, undefined, 2));
