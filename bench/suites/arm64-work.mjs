/** The work that arm64.mjs counts, through the public API. As a program, it is the emulated side. */
import { getPriority } from 'node:os';
import { fileURLToPath } from 'node:url';
import { load } from '../../support/library.mjs';
import { generator } from '../../support/poly/oracle.mjs';
import { CASES, UNRIVALLED_CASES } from '../cases.mjs';

export const WORK_PATH = fileURLToPath(import.meta.url);

/** After a warm-up, each of these runs ends with a mark for count_instructions.c. */
export const RUNS = 7;

/** Enough for the JavaScript around each call to be optimised. */
const EXCHANGES = { 'ml-kem-768/exchange': 1000, 'x-wing/exchange': 40 };

export const COUNTED = [...CASES, ...UNRIVALLED_CASES]
  .filter(({ id, ring }) => ring || EXCHANGES[id])
  .map((job) => ({ ...job, warmUps: EXCHANGES[job.id] ?? Math.ceil(2 ** 26 / job.ring.n ** 2) }));

function exchange(scheme) {
  const kem = load('ringkex')[scheme.export];
  return () => {
    const { publicKey, privateKey } = kem.generateKeyPair();
    kem.decapsulate(privateKey, kem.encapsulate(publicKey.toBytes()).ciphertext);
  };
}

function product({ n, moduli, modulo, Words }) {
  const { createRing, createRnsRing } = load('ringkex/poly');
  const q = Words === Uint32Array ? Number(moduli[0]) : moduli[0];
  const ring =
    moduli.length > 1 ? createRnsRing({ n, moduli, modulo }) : createRing({ n, q, modulo });
  const random = generator('counting');
  const [a, b, out] = [1, 2, 3].map(() => random(Words, n * moduli.length));
  return () => ring.multiply(a, b, out);
}

if (process.argv[1] === WORK_PATH) {
  for (const { ring, scheme, warmUps } of COUNTED) {
    const run = ring ? product(ring) : exchange(scheme);
    for (let i = 0; i < warmUps; i++) run();
    for (let i = 0; i < RUNS; i++) {
      run();
      getPriority();
    }
  }
}
