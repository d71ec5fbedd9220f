/** noble's ml-kem.js. A secret key is FIPS 203's expanded one: s, the public key, its hash, and z. */
import { viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { MLKEM_ENCODED_VECTOR_BYTES, MLKEM_PUBLIC_KEY_BYTES } from '../generated/mlkem.facts.js';
import { schemeOf } from '../kem/kem.js';
import type { Scheme } from '../kem/scheme.js';
import type { Kem } from '../kem/types.js';
import { adapt, expectArray, optionalMsg, renamed } from './adapt.js';
import type { KEM, KEMParam, KEMPrepared, MLKEM } from './types.js';

function prepare(scheme: Scheme, kem: KEM, given: unknown): KEMPrepared {
  const publicKey = new Uint8Array(expectArray(scheme, 'publicKey', given, scheme.sizes.publicKey));
  let state: Uint8Array | undefined = scheme.importPublic(publicKey);
  function expectState(): Uint8Array {
    if (state) return state;
    throw new RingkexError('DESTROYED', `this prepared ${scheme.name} key has been cleaned`);
  }
  return Object.freeze<KEMPrepared>({
    publicKey,
    encapsulate: (msg) => renamed(scheme.encapsulate(expectState(), optionalMsg(scheme, msg))),
    decapsulate(cipherText, secretKey) {
      expectState();
      // Both keys are public, so the comparison may stop early.
      const inside = kem.getPublicKey(secretKey);
      let same = 0;
      while (same < inside.length && inside[same] === publicKey[same]) same++;
      if (same === inside.length) return kem.decapsulate(cipherText, secretKey);
      throw new RingkexError(
        'INVALID_KEY',
        `this ${scheme.name} secretKey does not hold the prepared public key (of another pair?)`,
      );
    },
    clean() {
      state = undefined;
    },
  });
}

export function nobleMlKem(ours: Kem, k: number): MLKEM {
  const scheme = schemeOf(ours);
  const publicKeyAt = MLKEM_ENCODED_VECTOR_BYTES(k);
  const kem = adapt(scheme, {
    size: scheme.expandedSize!,
    write: scheme.exportExpanded!,
    read: (secretKey) => scheme.importExpanded!(secretKey, 0),
    publicKeyOf: (secretKey) =>
      viewOf(secretKey).slice(publicKeyAt, publicKeyAt + MLKEM_PUBLIC_KEY_BYTES(k)),
  });
  return Object.freeze<MLKEM>({
    info: Object.freeze({ type: 'ml-kem' }),
    ...kem,
    prepare: (publicKey) => prepare(scheme, kem, publicKey),
  });
}

/** FIPS 203, Table 2. */
export function parameterSets(): Record<string, KEMParam> {
  const set = (K: number, ETA1: number, du: number, dv: number): KEMParam =>
    Object.freeze({ N: 256, Q: 3329, K, ETA1, ETA2: 2, du, dv, RBGstrength: 64 * K });
  return Object.freeze({ 512: set(2, 3, 10, 4), 768: set(3, 2, 10, 4), 1024: set(4, 2, 11, 5) });
}
