/** The rings, methods and inputs that the polynomial panel offers. */
import type { Method, RingOptions } from 'ringkex/poly';

export const METHODS: Method[] = [
  'auto',
  'kred',
  'montgomery',
  'lazy',
  'plantard',
  'shoup',
  'barrett',
  'fma',
  'ptntt',
  'iptntt',
  'karatsuba-ntt',
  'crt',
];

export const METHODS_WITH_ROUNDS: readonly string[] = ['ptntt', 'iptntt', 'karatsuba-ntt'];

export type RingShape = Pick<RingOptions, 'n' | 'q' | 'modulo'>;

/** The library takes n up to 2^20, but a text box does not. */
export const MAX_N_BITS = 14;
export const MAX_Q_BITS = 64;

/** As typed into the fields: name, n, q and modulo. The first is the default. */
export const PRESETS = [
  ['Falcon-512', '512', '12289', 'x^n+1'],
  ['Small enough to check by hand', '8', '17', 'x^n+1'],
  ['Kyber (ML-KEM)', '256', '3329', 'x^n+1'],
  ['Dilithium (ML-DSA)', '256', '8380417', 'x^n+1'],
  ['NewHope, Falcon-1024', '1024', '12289', 'x^n+1'],
  ['Saber', '256', '2^13', 'x^n+1'],
  ['NTRU-HRSS', '701', '2^13', 'x^n-1'],
  ['998244353', '4096', '998244353', 'x^n-1'],
  ['Goldilocks', '4096', '2^64 - 2^32 + 1', 'x^n-1'],
  ['TFHE', '2048', '2^64', 'x^n+1'],
] as const;

const randomWord = () => crypto.getRandomValues(new BigUint64Array(1))[0]!;

/** Coefficient i of each ready-made input. For looking at, not for keys: `%` has a bias. */
export const SHAPES = {
  Random: (_i, _n, q) => (randomWord() % q) - q / 2n,
  Noise: () => (randomWord() % 3n) - (randomWord() % 3n),
  Wave(i, n, q) {
    const height = Math.cos((8 * Math.PI * i) / n) * Math.exp((-2.5 * i) / n);
    return BigInt(Math.round(0.45 * Number(q) * height));
  },
  // x^(n/4 + 1): multiplying by it shifts the other factor, and shows how the ring wraps round.
  Shift: (i, n) => (i === ((n >> 2) + 1) % n ? 1n : 0n),
} satisfies Record<string, (i: number, n: number, q: bigint) => bigint>;

export type Shape = keyof typeof SHAPES;

export const fill = (shape: Shape, { n, q }: RingShape): bigint[] =>
  Array.from({ length: n }, (_, i) => SHAPES[shape](i, n, BigInt(q)));
