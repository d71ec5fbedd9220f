import { enumeration, formula, valueAt } from './facts.mjs';
import { MLKEM_SOURCES, facts as mlkem } from './mlkem.mjs';
import { input, number, output, random, scratch, secret } from './params.mjs';

/**
 * ML-KEM's k names the hybrid: 3 goes with P-256, and 4 with P-384.
 * @type {(size: (k: number) => number) => import('./facts.mjs').Formula}
 */
const byK = (size) => formula('k', `(k - 3 ? ${size(4)} : ${size(3)})`);

const SEED = 32;

/** @type {(k: number) => number} */
const scalar = (k) => (k === 3 ? 32 : 48);
/** @type {(k: number) => number} */
const point = (k) => 1 + 2 * scalar(k);
/** A candidate is n or more with a chance of 2^-32 on P-256, and 2^-194 on P-384. @type {(k: number) => number} */
const candidates = (k) => (k === 3 ? 4 : 1);

/** hybrid/nist.c has the layouts, and asserts these of them. */
const facts = {
  NIST_SEED_BYTES: SEED,
  NIST_SECRET_BYTES: 32,
  NIST_SCALAR_BYTES: byK(scalar),
  NIST_POINT_BYTES: byK(point),
  NIST_CANDIDATES: byK(candidates),
  NIST_RANDOMNESS_BYTES: byK((k) => mlkem.MLKEM_MESSAGE_BYTES + candidates(k) * scalar(k)),
  NIST_PUBLIC_KEY_BYTES: byK((k) => valueAt(mlkem.MLKEM_PUBLIC_KEY_BYTES, k) + point(k)),
  NIST_CIPHERTEXT_BYTES: byK((k) => valueAt(mlkem.MLKEM_CIPHERTEXT_BYTES, k) + point(k)),
  NIST_PUBLIC_STATE_BYTES: byK((k) => valueAt(mlkem.MLKEM_PUBLIC_STATE_BYTES, k) + point(k)),
  /** Where a public state has its ML-KEM key and its point. */
  NIST_MLKEM_KEY_AT: mlkem.MLKEM_PUBLIC_KEY_AT,
  NIST_POINT_AT: byK((k) => valueAt(mlkem.MLKEM_PUBLIC_STATE_BYTES, k)),
  NIST_PRIVATE_STATE_BYTES: byK(
    (k) => SEED + valueAt(mlkem.MLKEM_PRIVATE_STATE_BYTES, k) + scalar(k),
  ),
  NIST_SEED_AT: 0,
  nistStatus: enumeration('NIST', ['OK', 'UNREDUCED_PUBLIC_KEY', 'INVALID_POINT', 'NO_SCALAR']),
};

const PUBLIC_KEY = facts.NIST_PUBLIC_KEY_BYTES.expression;
const CIPHERTEXT = facts.NIST_CIPHERTEXT_BYTES.expression;
const PUBLIC_STATE = facts.NIST_PUBLIC_STATE_BYTES.expression;
const PRIVATE_STATE = facts.NIST_PRIVATE_STATE_BYTES.expression;

const k = number('k', 3, 4);
const randomness = random('randomness', facts.NIST_RANDOMNESS_BYTES.expression);
const sharedSecret = output('sharedSecret', facts.NIST_SECRET_BYTES, secret);
const encapsulation = [k, output('ciphertext', CIPHERTEXT), sharedSecret];

/** @type {import('./params.mjs').Module} */
export default {
  sources: [...MLKEM_SOURCES, 'nist/p256.c', 'nist/p384.c', 'hybrid/nist.c'],
  stack: 18432,
  facts,
  operations: {
    nistGenerate: {
      cpu: ['sha3', 'avx512'],
      params: [
        k,
        output('publicState', PUBLIC_STATE),
        output('privateState', PRIVATE_STATE, secret),
        random('seed', SEED),
      ],
    },
    nistImportPublic: {
      cpu: ['sha3', 'avx512'],
      params: [k, output('publicState', PUBLIC_STATE), input('publicKey', PUBLIC_KEY)],
    },
    nistEncapsulate: {
      cpu: ['sha3', 'avx512'],
      params: [...encapsulation, input('publicState', PUBLIC_STATE), randomness],
    },
    nistEncapsulateTo: {
      cpu: ['sha3', 'avx512'],
      params: [
        ...encapsulation,
        input('publicKey', PUBLIC_KEY),
        randomness,
        scratch('publicState', PUBLIC_STATE),
      ],
    },
    nistDecapsulate: {
      cpu: ['sha3', 'avx512'],
      params: [
        k,
        sharedSecret,
        input('publicState', PUBLIC_STATE),
        input('privateState', PRIVATE_STATE, secret),
        input('ciphertext', CIPHERTEXT),
      ],
    },
  },
};
