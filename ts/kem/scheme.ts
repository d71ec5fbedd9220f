import type { Encapsulation, KemSizes } from './types.js';

/** A key pair as it is held in memory: opaque bytes that only the scheme's own operations read. */
export interface KeyState {
  readonly publicState: Uint8Array;
  /** Everything secret. Wiped by `destroy()`. */
  readonly privateState: Uint8Array;
  /** Set when the key came from FIPS 203's expanded form, which has no seed. */
  readonly seedless?: boolean;
}

/**
 * What an algorithm supplies to become a `Kem`. Types, lengths and key ownership are checked
 * before any of these is called. `randomness` is given only by `ringkex/testing`.
 * Other copies of the package call these too: see `INTERFACE_VERSION` in copies.ts before changing one.
 */
export interface Scheme {
  readonly name: string;
  readonly sizes: KemSizes;
  readonly keyRandomness: number;
  readonly encapsulationRandomness: number;
  /** The length of a second form that `importPrivate` takes, if there is one. */
  readonly expandedSize?: number;
  /** Whether `decapsulate` destroys the private key. */
  readonly singleUse?: boolean;
  /** Whether `decapsulate` throws for an altered ciphertext. */
  readonly rejectsExplicitly?: boolean;

  generate(randomness?: Uint8Array): KeyState;
  importPublic(bytes: Uint8Array): Uint8Array;
  /** Absent, with `exportPrivate`, if private keys have no byte form. */
  importPrivate?(bytes: Uint8Array): KeyState;
  /** Unless `thorough`, it makes only the hash check of FIPS 203, section 7.3. */
  importExpanded?(bytes: Uint8Array, thorough: 0 | 1): KeyState;
  exportPublic(publicState: Uint8Array): Uint8Array<ArrayBuffer>;
  exportPrivate?(key: KeyState): Uint8Array<ArrayBuffer>;
  exportExpanded?(key: KeyState): Uint8Array<ArrayBuffer>;
  encapsulate(publicState: Uint8Array, randomness?: Uint8Array): Encapsulation;
  /** `importPublic` and `encapsulate`, in one call to the core. */
  encapsulateToBytes(publicKey: Uint8Array, randomness?: Uint8Array): Encapsulation;
  decapsulate(key: KeyState, ciphertext: Uint8Array): Uint8Array<ArrayBuffer>;
}
