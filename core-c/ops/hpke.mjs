import { enumeration, formula } from './facts.mjs';
import { input, number, output, random, secret, update } from './params.mjs';

const NONCE = 12;
const TAG = 16;
/** The longest exporter secret. */
const EXPORTER = 64;
/** A little over the 1 GiB that the API allows, as in the addon. */
const MAX_SIZE = 2 ** 30 + 2 ** 16;

const HASHES = ['SHA256', 'SHA384', 'SHA512'];
const SPONGES = ['SHAKE128', 'SHAKE256', 'TURBOSHAKE128', 'TURBOSHAKE256'];

const facts = {
  /** HKDF with each hash, and from HPKE_SHAKE128 on, the KDFs of one stage. */
  hpkeKdf: enumeration('HPKE', [...HASHES, ...SPONGES]),
  /** A KDF's number in IANA's registry, and its Nh. */
  HPKE_KDF_ID: formula('kdf', '(kdf + 1) >> 2 ? kdf + 13 : kdf + 1'),
  HPKE_KDF_BYTES: formula('kdf', '(kdf + 1) >> 2 ? 64 - 32 * (kdf & 1) : 32 + 16 * kdf'),
  /** The ciphers have IANA's numbers. */
  HPKE_AES_128_GCM: 1,
  HPKE_AES_256_GCM: 2,
  HPKE_CHACHA20_POLY1305: 3,
  HPKE_KEY_BYTES: formula('aead', 'aead - 1 ? 32 : 16'),
  HPKE_SHARED_SECRET_BYTES: 32,
  HPKE_NONCE_BYTES: NONCE,
  HPKE_TAG_BYTES: TAG,
  HPKE_EXPORTER_BYTES: EXPORTER,
  /** The state that passes from one piece to the next: a hash's (at most Keccak's), and a tag's. */
  HPKE_PROGRESS_BYTES: 200,
  HPKE_SUM_BYTES: 20,
  /**
   * Bits of `extracted`. Each says that an input was too long to pass whole, so that its
   * LabeledExtract comes in its place.
   */
  HPKE_EXTRACTED_PSK: 1,
  HPKE_EXTRACTED_PSK_ID: 2,
  HPKE_EXTRACTED_INFO: 4,
  /** What follows the label in a request's `info`: " request", a zero, and the header's 7 bytes. */
  HPKE_AFTER_LABEL_BYTES: 16,
  HPKE_MAX_LABEL_BYTES: 0xffff,
};

const kem = number('kem', 0, 0xffff);
const kdf = number('kdf', 0, facts.hpkeKdf.names.length - 1);
const hkdf = number('kdf', 0, HASHES.length - 1);
const builtInAead = number('aead', facts.HPKE_AES_128_GCM, facts.HPKE_CHACHA20_POLY1305);
const opening = number('opening', 0, 1);
const size = number('size', 0, MAX_SIZE);
/** The two halves of a sequence number, which is below 2^53. */
const sequence = [number('high', 0, 2 ** 21 - 1), number('low', 0, 2 ** 32 - 1)];

const keySize = `(${facts.HPKE_KEY_BYTES.expression})`;
const exchangeSecrets = output('secrets', `2 * ${keySize} + ${NONCE}`, secret);

const scheduleInputs = ['sharedSecret', 'psk', 'pskId', 'info'].map((name) =>
  input(name, undefined, secret),
);

/** `size` bytes of text go from `source` to `target`, and the ciphertext has `tag` bytes after it. */
const texts = (/** @type {string} */ tag) => [
  output('target', `opening ? size : size + ${tag}`, secret),
  input('source', `opening ? size + ${tag} : size`, secret),
  input('aad', undefined, secret),
];

/**
 * Every failure is status 1: a wrong tag, or lengths that the operation does not take.
 * @type {import('./params.mjs').Module}
 */
export default {
  sources: [
    ...['keccak', 'sha2', 'sha256', 'sha512', 'hmac', 'aes_gcm', 'chacha20_poly1305'].map(
      (name) => `sym/${name}.c`,
    ),
    ...['cipher', 'digest', 'request', 'schedule'].map((name) => `hpke/${name}.c`),
  ],
  stack: 8192,
  facts,
  operations: {
    /** The key schedule, and the first message under it. */
    hpkeMessage: {
      params: [kem, kdf, builtInAead, opening, size, ...texts(`${TAG}`), ...scheduleInputs],
      cpu: ['aes', 'clmul', 'vaes', 'sha256'],
    },
    /** The key, the base nonce and the exporter secret, which is padded with zeros. */
    hpkeSchedule: {
      params: [
        kem,
        kdf,
        number('aead', 1, 0xffff),
        number('keyBytes', 0, 255),
        number('nonceBytes', 0, 255),
        number('extracted', 0, 7),
        output('secrets', `keyBytes + nonceBytes + ${EXPORTER}`, secret),
        ...scheduleInputs,
      ],
      cpu: ['sha256'],
    },
    /** A request's key and nonce, and then the secret for its response, which is as long as a key. */
    hpkeRequestKeys: {
      params: [
        kem,
        hkdf,
        builtInAead,
        number('labelBytes', 0, facts.HPKE_MAX_LABEL_BYTES),
        exchangeSecrets,
        input('sharedSecret', facts.HPKE_SHARED_SECRET_BYTES, secret),
        input('info', `labelBytes + ${facts.HPKE_AFTER_LABEL_BYTES}`, secret),
      ],
      cpu: ['sha256'],
    },
    /**
     * A response's key and nonce, and then a copy of `responseNonce`. `responseSecret` is padded to
     * the length of a shared secret. `enc` is longer than any hash's block.
     */
    hpkeResponseKeys: {
      params: [
        hkdf,
        builtInAead,
        number('encBytes', 129, 0xffff),
        exchangeSecrets,
        input('responseSecret', facts.HPKE_SHARED_SECRET_BYTES, secret),
        input('enc', 'encBytes'),
        random('responseNonce', keySize),
      ],
      cpu: ['sha256'],
    },
    /**
     * A whole message, or the piece of one that follows `aadBefore` bytes of associated data and `textBefore`
     * of text. `sum` passes from each piece to the next. sym/aead.h has the rules for pieces.
     */
    hpkeCipher: {
      params: [
        builtInAead,
        opening,
        ...sequence,
        number('aadBefore', 0, MAX_SIZE),
        number('textBefore', 0, MAX_SIZE),
        number('last', 0, 1),
        size,
        ...texts(`${TAG} * last`),
        update('sum', facts.HPKE_SUM_BYTES, secret),
        input('key', keySize, secret),
        input('baseNonce', NONCE, secret),
      ],
      cpu: ['aes', 'clmul', 'vaes'],
    },
    /** Turns a base nonce into a message's, for a cipher outside the core. */
    hpkeNonce: { params: [...sequence, update('nonce', undefined, secret)] },
    /**
     * HMAC, or a sponge with no key, of a message in pieces. This piece follows `at` bytes, and is
     * the last if `digest` is not empty. An HMAC is cut to the length of `digest`.
     */
    hpkeDigest: {
      params: [
        kdf,
        number('at', 0, MAX_SIZE),
        output('digest', undefined, secret),
        update('progress', facts.HPKE_PROGRESS_BYTES, secret),
        input('key', undefined, secret),
        input('piece', undefined, secret),
      ],
      cpu: ['sha256'],
    },
  },
};
