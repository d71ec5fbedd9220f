import { enumeration, valueAt } from './facts.mjs';
import { MLKEM_SOURCES, facts as mlkem } from './mlkem.mjs';
import { input, number, output, random, scratch, secret } from './params.mjs';

/** X-Wing is ML-KEM-768 with X25519, whose points and scalars are both 32 bytes. */
const K = 3;
const POINT = 32;
const SCALAR = 32;
const SEED = 32;
/** The multiples of a point, in x25519/comb.h: 49 entries of three elements. */
const TABLE = 49 * 3 * POINT;

const MLKEM_PUBLIC_STATE = valueAt(mlkem.MLKEM_PUBLIC_STATE_BYTES, K);
const PUBLIC_KEY = valueAt(mlkem.MLKEM_PUBLIC_KEY_BYTES, K) + POINT;
const CIPHERTEXT = valueAt(mlkem.MLKEM_CIPHERTEXT_BYTES, K) + POINT;
const PUBLIC_STATE = MLKEM_PUBLIC_STATE + POINT;
const PRIVATE_STATE = SEED + SCALAR + valueAt(mlkem.MLKEM_PRIVATE_STATE_BYTES, K);
const RANDOMNESS = mlkem.MLKEM_MESSAGE_BYTES + SCALAR;

/** hybrid/xwing.c has the structs, and asserts these of them. */
const facts = {
  XWING_MLKEM_K: K,
  XWING_POINT_BYTES: POINT,
  XWING_SEED_BYTES: SEED,
  XWING_RANDOMNESS_BYTES: RANDOMNESS,
  XWING_SECRET_BYTES: 32,
  XWING_PUBLIC_KEY_BYTES: PUBLIC_KEY,
  XWING_CIPHERTEXT_BYTES: CIPHERTEXT,
  XWING_PUBLIC_STATE_BYTES: PUBLIC_STATE,
  /** Where a public state has its ML-KEM key and its X25519 key. */
  XWING_PK_M_AT: mlkem.MLKEM_PUBLIC_KEY_AT,
  XWING_PK_X_AT: MLKEM_PUBLIC_STATE,
  XWING_PRIVATE_STATE_BYTES: PRIVATE_STATE,
  XWING_SEED_AT: 0,
  XWING_TABLE_BYTES: TABLE,
  xwingStatus: enumeration('XWING', ['OK', 'UNREDUCED_PUBLIC_KEY', 'LOW_ORDER', 'ON_TWIST']),
};

const sharedSecret = output('sharedSecret', facts.XWING_SECRET_BYTES, secret);
const encapsulation = [output('ciphertext', CIPHERTEXT), sharedSecret];

/** @type {import('./params.mjs').Module} */
export default {
  sources: [...MLKEM_SOURCES, 'x25519/x25519.c', 'x25519/divide.c', 'hybrid/xwing.c'],
  knownAnswers: ['x25519_gives_known_answer'],
  stack: 18432,
  facts,
  operations: {
    xwingGenerate: {
      cpu: ['sha3', 'avx512'],
      params: [
        output('publicState', PUBLIC_STATE),
        output('privateState', PRIVATE_STATE, secret),
        random('seed', SEED),
      ],
    },
    xwingImportPublic: {
      cpu: ['sha3', 'avx512'],
      params: [output('publicState', PUBLIC_STATE), input('publicKey', PUBLIC_KEY)],
    },
    /** A table that makes encapsulation to this key quicker. A point on the twist has none. */
    xwingTabulate: { params: [output('table', TABLE), input('publicState', PUBLIC_STATE)] },
    xwingEncapsulate: {
      cpu: ['sha3', 'avx512'],
      params: [
        number('hasTable', 0, 1),
        ...encapsulation,
        input('publicState', PUBLIC_STATE),
        input('table', `hasTable * ${TABLE}`),
        random('randomness', RANDOMNESS),
      ],
    },
    xwingEncapsulateTo: {
      cpu: ['sha3', 'avx512'],
      params: [
        ...encapsulation,
        input('publicKey', PUBLIC_KEY),
        random('randomness', RANDOMNESS),
        scratch('publicState', PUBLIC_STATE),
      ],
    },
    xwingDecapsulate: {
      cpu: ['sha3', 'avx512'],
      params: [
        sharedSecret,
        input('publicState', PUBLIC_STATE),
        input('privateState', PRIVATE_STATE, secret),
        input('ciphertext', CIPHERTEXT),
      ],
    },
  },
};
