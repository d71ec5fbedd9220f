import { enumeration } from './facts.mjs';
import { input, output, random, secret } from './params.mjs';

const SECRET = 32;

/** 1024 coefficients of 14 bits, then a seed of 32 bytes or 1024 hints of 2 bits. */
const MESSAGE_A = (1024 * 14) / 8 + 32;
const MESSAGE_B = (1024 * (14 + 2)) / 8;
/** The transform of s, in 16-bit words. */
const NEWHOPE_PRIVATE_STATE = 2 * 1024;

const NTTRU_SEED = 32;
/** 768 coefficients of 13 bits. */
const NTTRU_POLY = (768 * 13) / 8;
/** The seed, then the transform of f. */
const NTTRU_PRIVATE_STATE = NTTRU_SEED + NTTRU_POLY;

/** newhope.c and nttru.c assert these of their own formats. */
const facts = {
  RESEARCH_SECRET_BYTES: SECRET,
  NEWHOPE_MESSAGE_A_BYTES: MESSAGE_A,
  NEWHOPE_MESSAGE_B_BYTES: MESSAGE_B,
  NEWHOPE_PRIVATE_STATE_BYTES: NEWHOPE_PRIVATE_STATE,
  /** The seed of the public polynomial, then that of the noise. */
  NEWHOPE_COINS_BYTES: 64,
  NEWHOPE_NOISE_SEED_BYTES: 32,
  NTTRU_SEED_BYTES: NTTRU_SEED,
  NTTRU_PUBLIC_KEY_BYTES: NTTRU_POLY,
  NTTRU_CIPHERTEXT_BYTES: NTTRU_POLY,
  NTTRU_PRIVATE_STATE_BYTES: NTTRU_PRIVATE_STATE,
  NTTRU_SEED_AT: 0,
  nttruStatus: enumeration('NTTRU', ['OK', 'FAILED']),
};

/** NTTRU needs less stack than NewHope. Wiping the rest would slow it measurably. */
const NTTRU_STACK = 9216;
/** Decapsulation also holds two ciphertexts. */
const NTTRU_DECAPSULATE_STACK = NTTRU_STACK + 2560;

const sharedSecret = output('sharedSecret', SECRET, secret);

/** @type {import('./params.mjs').Module} */
export default {
  sources: [
    'research/newhope/chacha20.c',
    ...['keccak', 'sha2', 'sha512'].map((name) => `sym/${name}.c`),
    ...['kred1024', 'newhope', 'ring', 'sample'].map((name) => `research/newhope/${name}.c`),
    ...['digest', 'nttru', 'ring', 'stream'].map((name) => `research/nttru/${name}.c`),
  ],
  stack: 16384,
  facts,
  operations: {
    newhopeGenerate: {
      params: [
        output('publicKey', MESSAGE_A),
        output('privateState', NEWHOPE_PRIVATE_STATE, secret),
        random('coins', facts.NEWHOPE_COINS_BYTES),
      ],
    },
    newhopeEncapsulate: {
      params: [
        output('ciphertext', MESSAGE_B),
        sharedSecret,
        input('publicKey', MESSAGE_A),
        random('noiseSeed', facts.NEWHOPE_NOISE_SEED_BYTES),
      ],
    },
    newhopeDecapsulate: {
      params: [
        sharedSecret,
        input('privateState', NEWHOPE_PRIVATE_STATE, secret),
        input('ciphertext', MESSAGE_B),
      ],
    },
    /** Fails if this seed's f is not invertible. */
    nttruGenerate: {
      cpu: ['aes'],
      stack: NTTRU_STACK,
      params: [
        output('publicKey', NTTRU_POLY),
        output('privateState', NTTRU_PRIVATE_STATE, secret),
        random('seed', NTTRU_SEED),
      ],
    },
    nttruEncapsulate: {
      cpu: ['aes'],
      stack: NTTRU_STACK,
      params: [
        output('ciphertext', NTTRU_POLY),
        sharedSecret,
        input('publicKey', NTTRU_POLY),
        random('seed', NTTRU_SEED),
      ],
    },
    /** Fails if the ciphertext is rejected. */
    nttruDecapsulate: {
      cpu: ['aes'],
      stack: NTTRU_DECAPSULATE_STACK,
      params: [
        sharedSecret,
        input('publicKey', NTTRU_POLY),
        input('privateState', NTTRU_PRIVATE_STATE, secret),
        input('ciphertext', NTTRU_POLY),
      ],
    },
  },
};
