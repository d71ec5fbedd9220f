/** The work that is timed. */

/**
 * `export` is a scheme's name in this package. `noble` and `webCrypto` are its names in those
 * rivals.
 */
export const SCHEMES = [
  ...[512, 768, 1024].map((size) => ({
    id: `ml-kem-${size}`,
    name: `ML-KEM-${size}`,
    export: `mlkem${size}`,
    noble: `ml_kem${size}`,
    webCrypto: `ML-KEM-${size}`,
    size,
  })),
  {
    id: 'x-wing',
    name: 'X-Wing',
    export: 'xwing',
    noble: 'ml_kem768_x25519',
    webCrypto: 'MLKEM768-X25519',
  },
];

const NIST_HYBRIDS = [
  { name: 'MLKEM768-P256', export: 'mlkem768p256', noble: 'ml_kem768_p256' },
  { name: 'MLKEM1024-P384', export: 'mlkem1024p384', noble: 'ml_kem1024_p384' },
].map((scheme) => ({ ...scheme, id: scheme.name.toLowerCase(), webCrypto: scheme.name }));

/**
 * These cases use noble's interface, in which keys are bytes, to compare ringkex/noble with noble.
 */
const THROUGH_NOBLE = [SCHEMES[1], SCHEMES[3], ...NIST_HYBRIDS].map(({ id, name, noble }) => ({
  id: `noble/${id}`,
  name: `ringkex/noble: ${name}`,
  entry: 'ringkex/noble',
  noble,
}));

/** Only their exchange is timed. */
export const COMPATIBLE_CASES = [...NIST_HYBRIDS, ...THROUGH_NOBLE].map((scheme) => ({
  id: `${scheme.id}/exchange`,
  name: `${scheme.name} exchange`,
  work: 'exchange',
  scheme: { ...scheme, pageFile: 'compatible' },
}));

const KEM_WORK = {
  exchange: 'exchange',
  encapsulate: 'encapsulation, reused key',
  decapsulate: 'decapsulation, reused key',
};

/** All modulo x^n + 1. The wide primes are the largest of their size that are 1 modulo 2n. */
const RINGS = [
  { id: '256-8380417', n: 256, moduli: [8380417n] },
  { id: '1024-12289', n: 1024, moduli: [12289n] },
  { id: '1024-16760833', n: 1024, moduli: [16760833n] },
  { id: '1024-babybear', n: 1024, moduli: [2013265921n], name: 'BabyBear' },
  { id: '2048-goldilocks', n: 2048, moduli: [2n ** 64n - 2n ** 32n + 1n], name: 'Goldilocks' },
  { id: '2048-2p64', n: 2048, moduli: [2n ** 64n], name: 'q = 2^64' },
  { id: '8192-49bit', n: 8192, moduli: [562949952847873n], name: 'one 49-bit prime' },
  {
    id: '8192-4x59bit',
    n: 8192,
    moduli: [576460752303210497n, 576460752303046657n, 576460752302473217n, 576460752302161921n],
    name: 'four 59-bit primes',
  },
  { id: '65536-998244353', n: 65536, moduli: [998244353n] },
];

const productCase = ({ id, n, moduli, modulo = 'x^n+1', name = `q = ${moduli[0]}` }) => ({
  id: `product/${id}`,
  name: `Product, n = ${n}, ${name}`,
  work: 'product',
  ring: { n, moduli, modulo, Words: moduli[0] < 2n ** 32n ? Uint32Array : BigUint64Array },
});

const SEALING = ['x-wing', 'ml-kem-768'].map((id) => SCHEMES.find((scheme) => scheme.id === id));

/** Sealed messages use the default options and the asynchronous calls, unless a case says otherwise. */
const MESSAGE_CASES = [
  ...SEALING.map((scheme) => ({
    id: `seal/${scheme.id}/short`,
    name: `${scheme.name} seal and open, 100 bytes`,
    message: { scheme, size: 100, opens: true },
  })),
  ...SEALING.map((scheme) => ({
    id: `seal/${scheme.id}/long`,
    name: `${scheme.name} seal, 1 MiB`,
    message: { scheme, size: 2 ** 20, opens: false },
  })),
  ...SEALING.map((scheme) => ({
    id: `seal/${scheme.id}/chacha`,
    name: `${scheme.name} sealSync, ChaCha20-Poly1305, 128 KiB`,
    message: { scheme, size: 2 ** 17, opens: false, aead: 'ChaCha20-Poly1305', sync: true },
  })),
];

/** Earlier releases lack requests, so this is not raced against a commit. */
export const REQUEST_CASE = {
  id: 'request/x-wing',
  name: 'X-Wing request and response, 100 bytes',
  message: {
    scheme: { ...SEALING[0], pageFile: 'compatible' },
    size: 100,
    opens: true,
    answered: true,
  },
};

export const CASES = [
  ...MESSAGE_CASES,
  ...Object.entries(KEM_WORK).flatMap(([work, name]) =>
    SCHEMES.map((scheme) => ({
      id: `${scheme.id}/${work}`,
      name: `${scheme.name} ${name}`,
      work,
      scheme,
    })),
  ),
  ...RINGS.map(productCase),
];

const RESEARCH_CASES = ['NewHope', 'NTTRU'].map((name) => {
  const id = name.toLowerCase();
  return {
    id: `${id}/exchange`,
    name: `${name} exchange`,
    work: 'exchange',
    scheme: { id, name, export: id, entry: 'ringkex/research' },
  };
});

/** No rival has these, so they are raced only against another commit. */
export const UNRIVALLED_CASES = [
  productCase({ id: '701-ntru', n: 701, moduli: [8192n], modulo: 'x^n-1', name: 'NTRU' }),
  { id: 'ring/tfhe-step', name: 'TFHE step, n = 1024, q = 2^32', job: 'tfheStep' },
  { id: 'ring/rns-add', name: 'Sum, n = 8192, four 59-bit primes', job: 'rnsAdd' },
  { id: 'ring/convolve', name: 'convolve, 761 coefficients, q = 4591', job: 'convolve761' },
  ...RESEARCH_CASES,
];

export const caseById = (id) =>
  [...CASES, REQUEST_CASE, ...COMPATIBLE_CASES, ...UNRIVALLED_CASES].find(
    (candidate) => candidate.id === id,
  );
