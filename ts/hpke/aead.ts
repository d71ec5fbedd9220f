/** The ciphers: WebCrypto's AES-GCM, none at all, or the caller's own. */
import { copyBytes, describe } from '../check/bytes.js';
import type { OwnBytes } from '../concat.js';
import { RingkexError } from '../check/errors.js';
import type { Aead } from './types.js';
import { subtle } from './webcrypto.js';

type Transform = (nonce: OwnBytes, data: OwnBytes, aad: OwnBytes) => Promise<OwnBytes>;

/** An AEAD under one key. */
export interface Cipher {
  seal: Transform;
  open: Transform;
}

export interface CipherSuite {
  readonly id: number;
  readonly keySize: number;
  readonly nonceSize: number;
  /** Absent for export-only. The cipher may use `key` until it is wiped. */
  withKey?(key: OwnBytes): Promise<Cipher>;
}

function aesGcm(id: number, keySize: number): CipherSuite {
  const name = 'AES-GCM';
  return {
    id,
    keySize,
    nonceSize: 12,
    async withKey(bytes) {
      const key = await subtle().importKey('raw', bytes, name, false, ['encrypt', 'decrypt']);
      const run =
        (method: 'encrypt' | 'decrypt'): Transform =>
        async (iv, data, additionalData) =>
          new Uint8Array(await subtle()[method]({ name, iv, additionalData }, key, data));
      return { seal: run('encrypt'), open: run('decrypt') };
    },
  };
}

const EXPORT_ONLY = 0xffff;

export const AEADS = {
  'AES-128-GCM': /* @__PURE__ */ aesGcm(1, 16),
  'AES-256-GCM': /* @__PURE__ */ aesGcm(2, 32),
  'export-only': { id: EXPORT_ONLY, keySize: 0, nonceSize: 0 } as CipherSuite,
};

function expectInteger(field: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) {
    return value;
  }
  throw new RingkexError(
    'INVALID_PARAMETER',
    `aead.${field} must be an integer from ${min} to ${max}, got ${typeof value === 'number' ? value : describe(value)}`,
  );
}

export function customAead(aead: Aead): CipherSuite {
  if (typeof aead.seal !== 'function' || typeof aead.open !== 'function') {
    throw new RingkexError('INVALID_PARAMETER', 'an Aead must have the methods seal and open');
  }
  return {
    id: expectInteger('id', aead.id, 1, EXPORT_ONLY - 1),
    keySize: expectInteger('keySize', aead.keySize, 16, 255),
    nonceSize: expectInteger('nonceSize', aead.nonceSize, 1, 255),
    async withKey(key) {
      // Each call gets its own copy of the key, since some ciphers wipe the one that they are given.
      const run =
        (method: 'seal' | 'open'): Transform =>
        async (nonce, data, aad) => {
          const lent = key.slice();
          try {
            const result = await aead[method](lent, nonce, data, aad);
            return copyBytes(`the result of aead.${method}`, result);
          } finally {
            lent.fill(0);
          }
        };
      return { seal: run('seal'), open: run('open') };
    },
  };
}
