/**
 * Gives a `Scheme` noble's interface. noble's rules for arguments hold here, not ours: bytes are a
 * `Uint8Array` and nothing else, randomness may be given, and surplus arguments are ignored.
 */
import { describe, sizeOf, typedArrayName } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import type { KeyState, Scheme } from '../kem/scheme.js';
import type { Encapsulation } from '../kem/types.js';
import type { Encapsulated, KEM } from './types.js';

type OwnBytes = Uint8Array<ArrayBuffer>;

/** How a scheme's secret keys look as bytes. */
export interface SecretForm {
  readonly size: number;
  write(key: KeyState): OwnBytes;
  read(secretKey: Uint8Array): KeyState;
  publicKeyOf(secretKey: Uint8Array): OwnBytes;
}

export function expectArray(
  { name }: Scheme,
  what: string,
  value: unknown,
  size: number,
): Uint8Array {
  if (typedArrayName(value) !== 'Uint8Array') {
    throw new RingkexError(
      'INVALID_TYPE',
      `${name} ${what} must be a Uint8Array, got ${describe(value)}`,
    );
  }
  const bytes = value as Uint8Array;
  if (sizeOf(bytes) === size) return bytes;
  throw new RingkexError(
    'INVALID_LENGTH',
    `${name} ${what} must be ${size} bytes, got ${sizeOf(bytes)} (for another algorithm, or in the wrong place?)`,
  );
}

/** Only `undefined` asks for fresh randomness. */
export const optionalMsg = (scheme: Scheme, msg: unknown): Uint8Array | undefined =>
  msg === undefined ? msg : expectArray(scheme, 'msg', msg, scheme.encapsulationRandomness);

export const renamed = ({ ciphertext, sharedSecret }: Encapsulation): Encapsulated => ({
  cipherText: ciphertext,
  sharedSecret,
});

/** Uses a key once, and wipes it. */
export function withKey<T>(key: KeyState, use: (key: KeyState) => T): T {
  try {
    return use(key);
  } finally {
    key.privateState.fill(0);
  }
}

export function adapt(scheme: Scheme, form: SecretForm): KEM {
  const { sizes, keyRandomness } = scheme;
  const expectSecret = (value: unknown) => expectArray(scheme, 'secretKey', value, form.size);
  return {
    lengths: Object.freeze({
      secretKey: form.size,
      publicKey: sizes.publicKey,
      cipherText: sizes.ciphertext,
      seed: keyRandomness,
      msg: sizes.sharedSecret,
      msgRand: scheme.encapsulationRandomness,
    }),
    keygen(seed) {
      if (seed !== undefined) expectArray(scheme, 'seed', seed, keyRandomness);
      return withKey(scheme.generate(seed), (key) => ({
        publicKey: scheme.exportPublic(key.publicState),
        secretKey: form.write(key),
      }));
    },
    getPublicKey: (secretKey) => form.publicKeyOf(expectSecret(secretKey)),
    encapsulate(publicKey, msg) {
      expectArray(scheme, 'publicKey', publicKey, sizes.publicKey);
      return renamed(scheme.encapsulateToBytes(publicKey, optionalMsg(scheme, msg)));
    },
    decapsulate(cipherText, secretKey) {
      expectArray(scheme, 'cipherText', cipherText, sizes.ciphertext);
      return withKey(form.read(expectSecret(secretKey)), (key) =>
        scheme.decapsulate(key, cipherText),
      );
    },
  };
}
