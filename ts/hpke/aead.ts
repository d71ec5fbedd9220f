/** The ciphers: the core's, none at all, or the caller's own. */
import { describe, expectBytes, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, concat } from '../concat.js';
import {
  HPKE_AES_128_GCM,
  HPKE_AES_256_GCM,
  HPKE_CHACHA20_POLY1305,
  HPKE_KEY_BYTES,
  HPKE_NONCE_BYTES,
} from '../generated/hpke.facts.js';
import { hostCipherFor } from './host.js';
import { type Keys, type Message, inCore, notAuthentic, withCopies } from './message.js';
import type { Aead } from './types.js';

/**
 * Seals or opens, and may return a promise only if `mayWait`. Even then it has copied what it needs,
 * so the caller may change or wipe the arguments as soon as it returns.
 */
export type Cipher = (
  message: Message,
  keys: Keys,
  mayWait: boolean,
) => OwnBytes | Promise<OwnBytes>;

export interface CipherSuite {
  readonly id: number;
  readonly keySize: number;
  readonly nonceSize: number;
  /** Whether it is one of the core's. */
  readonly builtIn?: true;
  /** Absent for export-only. */
  readonly cipher?: Cipher;
}

const builtIn = (id: number): CipherSuite => ({
  id,
  keySize: HPKE_KEY_BYTES(id),
  nonceSize: HPKE_NONCE_BYTES,
  builtIn: true,
  cipher: (message, keys, mayWait) =>
    ((mayWait && hostCipherFor(id, message)) || inCore)(id, message, keys),
});

const EXPORT_ONLY = 0xffff;

export const BUILT_IN_AEADS: Record<string, CipherSuite> = {
  'AES-128-GCM': /* @__PURE__ */ builtIn(HPKE_AES_128_GCM),
  'AES-256-GCM': /* @__PURE__ */ builtIn(HPKE_AES_256_GCM),
  'ChaCha20-Poly1305': /* @__PURE__ */ builtIn(HPKE_CHACHA20_POLY1305),
};

export const AEADS: Record<string, CipherSuite> = {
  ...BUILT_IN_AEADS,
  'export-only': { id: EXPORT_ONLY, keySize: 0, nonceSize: 0 },
};

function invalid(message: string, options?: ErrorOptions): never {
  throw new RingkexError('INVALID_PARAMETER', message, options);
}

export const expectCipher = ({ cipher }: CipherSuite): Cipher =>
  cipher ??
  invalid(
    "with aead 'export-only' there is nothing to seal or open with: call export, or choose a cipher",
  );

export function expectInteger(what: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) {
    return value;
  }
  return invalid(
    `${what} must be an integer from ${min} to ${max}, got ${typeof value === 'number' ? value : describe(value)}`,
  );
}

/** The caller's cipher gets copies, since some wipe their key or work in place. */
const cipherOf =
  (aead: Aead): Cipher =>
  (message, keys, mayWait) =>
    withCopies(message, keys, ({ key, nonce, source, aad }) => {
      const method = message.opening ? 'open' : 'seal';
      const call = () => aead[method](key, nonce, source, aad);
      const keep = (result: unknown) =>
        concat(message.enc, viewOf(expectBytes(`the result of aead.${method}`, result)));
      const fail = (cause: unknown): never =>
        message.opening
          ? notAuthentic(message, { cause })
          : invalid('the AEAD failed to seal (see the cause)', { cause });
      // The cipher runs in a later microtask. If it calls its own context, that has by then counted
      // this message, and so does not reuse its nonce.
      if (mayWait) return Promise.resolve().then(call).then(keep).catch(fail);
      try {
        const result = call();
        if (typeof (result as Promise<unknown>)?.then !== 'function') return keep(result);
        // We throw below, so the promise must not also become an unhandled rejection.
        Promise.resolve(result).catch(() => {});
      } catch (cause) {
        fail(cause);
      }
      return invalid(
        `aead.${method} returned a promise, which ${method}Sync cannot wait for: call ${method}`,
      );
    });

export function customAead(aead: Aead): CipherSuite {
  if (typeof aead.seal !== 'function' || typeof aead.open !== 'function') {
    invalid('an Aead must have the methods seal and open');
  }
  return {
    id: expectInteger('aead.id', aead.id, 1, EXPORT_ONLY - 1),
    keySize: expectInteger('aead.keySize', aead.keySize, 16, 255),
    nonceSize: expectInteger('aead.nonceSize', aead.nonceSize, 1, 255),
    cipher: cipherOf(aead),
  };
}
