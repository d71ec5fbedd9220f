/** The source files that a build or a check treats unlike the rest, relative to core-c. */

/** Code over words rather than vectors. On the js backend it is fast only when unrolled. */
export const WORD_CODE = [
  'nist/p256.c',
  'nist/p384.c',
  'sym/chacha20_poly1305.c',
  'sym/chacha20_stream.c',
  'sym/keccak.c',
  'sym/keccak_jobs.c',
  'sym/keccak_lanes.c',
  'x25519/divide.c',
  'x25519/x25519.c',
];

/** Code that sees no secret, only n and q, and so may divide. */
export const MAY_DIVIDE = ['poly/plan.c'];
