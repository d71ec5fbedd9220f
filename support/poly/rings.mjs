export const BABY_BEAR = 15 * 2 ** 27 + 1;
export const GOLDILOCKS = 2n ** 64n - 2n ** 32n + 1n;

/** Every method but `auto`. */
export const METHODS = [
  ...['kred', 'montgomery', 'lazy', 'plantard', 'shoup', 'barrett', 'fma'],
  ...['ptntt', 'iptntt', 'karatsuba-ntt', 'crt'],
];

/** Well-known rings, from standards and papers. */
export const NAMED_RINGS = {
  Kyber: { n: 256, q: 3329, modulo: 'x^n+1' },
  Dilithium: { n: 256, q: 8380417, modulo: 'x^n+1' },
  'Falcon-512': { n: 512, q: 12289, modulo: 'x^n+1' },
  'Falcon-1024, NewHope': { n: 1024, q: 12289, modulo: 'x^n+1' },
  Saber: { n: 256, q: 8192, modulo: 'x^n+1' },
  NTRU: { n: 701, q: 8192, modulo: 'x^n-1' },
  'The prime 998244353': { n: 4096, q: 998244353, modulo: 'x^n-1' },
  Goldilocks: { n: 1024, q: 2n ** 64n - 2n ** 32n + 1n, modulo: 'x^n-1' },
  TFHE: { n: 2048, q: 2n ** 64n, modulo: 'x^n+1' },
  "Scott's first set": { n: 1024, q: 12289, modulo: 'x^n+1', method: 'lazy' },
  "Scott's second set": { n: 512, q: 8383489, modulo: 'x^n+1', method: 'lazy' },
  "Scott's third set": { n: 1024, q: 16760833, modulo: 'x^n+1', method: 'lazy' },
};
