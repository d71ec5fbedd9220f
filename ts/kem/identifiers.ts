/**
 * What each standard KEM is called in the protocols and file formats. The table is apart from the
 * KEMs, so that a bundle with only a key exchange leaves it out. It is keyed by `kem.name`, so that
 * it also serves the keys of another installed copy.
 */

export interface Identifiers {
  /** Its number in IANA's registry for HPKE. */
  readonly hpke: number;
  /** WebCrypto's `alg`, which we write, then any earlier name, which we also read. */
  readonly jwk: readonly [string, ...string[]];
  /** Absent if it has no SPKI or PKCS#8. */
  readonly oid?: string;
  /** Its part of a Noise protocol's name. Absent if there is none that a peer would know. */
  readonly noise?: string;
}

export const IDENTIFIERS: Readonly<Partial<Record<string, Identifiers>>> = {
  'ML-KEM-512': {
    hpke: 0x40,
    jwk: ['ML-KEM-512', 'MLKEM512'],
    oid: '2.16.840.1.101.3.4.4.1',
    noise: 'MLKEM512',
  },
  'ML-KEM-768': {
    hpke: 0x41,
    jwk: ['ML-KEM-768', 'MLKEM768'],
    oid: '2.16.840.1.101.3.4.4.2',
    noise: 'MLKEM768',
  },
  'ML-KEM-1024': {
    hpke: 0x42,
    jwk: ['ML-KEM-1024', 'MLKEM1024'],
    oid: '2.16.840.1.101.3.4.4.3',
    noise: 'MLKEM1024',
  },
  'X-Wing': {
    hpke: 0x647a,
    jwk: ['MLKEM768-X25519', 'X-Wing'],
    oid: '1.3.6.1.4.1.62253.25722',
    noise: 'XWing',
  },
  'MLKEM768-P256': { hpke: 0x50, jwk: ['MLKEM768-P256'] },
  'MLKEM1024-P384': { hpke: 0x51, jwk: ['MLKEM1024-P384'] },
};
