/** The shapes of @noble/post-quantum 0.8, under its names. */

export type KEM = {
  info?: { type?: string };
  /** In bytes. `msgRand` is the randomness of an encapsulation, and `msg` the shared secret. */
  lengths: {
    seed?: number;
    publicKey?: number;
    secretKey?: number;
    cipherText?: number;
    msg?: number;
    msgRand?: number;
  };
  keygen: (seed?: Uint8Array) => {
    secretKey: Uint8Array<ArrayBuffer>;
    publicKey: Uint8Array<ArrayBuffer>;
  };
  getPublicKey: (secretKey: Uint8Array) => Uint8Array<ArrayBuffer>;
  /** `msg` replaces the fresh randomness. It is not a message to encrypt: leave it out. */
  encapsulate: (publicKey: Uint8Array, msg?: Uint8Array) => Encapsulated;
  decapsulate: (cipherText: Uint8Array, secretKey: Uint8Array) => Uint8Array<ArrayBuffer>;
};

export type Encapsulated = {
  cipherText: Uint8Array<ArrayBuffer>;
  sharedSecret: Uint8Array<ArrayBuffer>;
};

/** An ML-KEM public key that has been checked and decoded once. It holds no secret. */
export type KEMPrepared = {
  publicKey: Uint8Array<ArrayBuffer>;
  encapsulate: (msg?: Uint8Array) => Encapsulated;
  /** Throws unless `secretKey` holds this public key. */
  decapsulate: KEM['decapsulate'];
  /** Releases the key's state. Later use throws. */
  clean: () => void;
};

export type MLKEM = KEM & { prepare: (publicKey: Uint8Array) => KEMPrepared };

/** The parameters of FIPS 203, section 8. */
export type KEMParam = Record<
  'N' | 'K' | 'Q' | 'ETA1' | 'ETA2' | 'du' | 'dv' | 'RBGstrength',
  number
>;
