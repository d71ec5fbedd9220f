/** A request and its response, in the encapsulation of RFC 9458 (sections 4.3, 4.4 and 4.6). */
import { type Bytes, describe, sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOptions, refuseSurplus } from '../check/options.js';
import { EMPTY, type OwnBytes, fromText, wipeAfter } from '../concat.js';
import { HPKE_KDF_ID, HPKE_MAX_LABEL_BYTES } from '../generated/hpke.facts.js';
import { expectPublicKey } from '../kem/key-objects.js';
import type { PrivateKey, PublicKey } from '../kem/types.js';
import { BUILT_IN_AEADS, expectCipher, expectInteger } from './aead.js';
import { partOf } from './core.js';
import { keysIn } from './kdf.js';
import { notAuthentic } from './message.js';
import { decapsulate, expectPrivateKeys, openWithAny } from './private-keys.js';
import { requestKeys } from './request-keys.js';
import { ResponseSecret } from './response.js';
import {
  HKDFS,
  MAX_CIPHERTEXT,
  type Suite,
  chooseAead,
  chooseKdf,
  expectUpTo,
  kemId,
} from './setup.js';
import type { OpenedRequest, RequestOptions, SealRequestOptions, SealedRequest } from './types.js';

/** The key id in one byte, and the KEM, the KDF and the AEAD in two bytes each. */
const HEADER_BYTES = 7;

const REFUSAL =
  'the request was altered or cut short, or was sealed with another key, label, kdf or aead';

function headerOf(keyId: number, { kem, kdf, aead }: Suite): OwnBytes {
  // The numbers of the KDF and the AEAD are below 256.
  return Uint8Array.of(keyId, kem >> 8, kem, 0, HPKE_KDF_ID(kdf), 0, aead.id);
}

/** One character for each byte of UTF-8, even on a host with no TextEncoder. */
function utf8Of(label: string): string {
  try {
    return unescape(encodeURIComponent(label));
  } catch {
    throw new RingkexError(
      'INVALID_PARAMETER',
      'label has a lone surrogate, which UTF-8 cannot encode',
    );
  }
}

/** A program rarely has more than one label, so the latest is kept encoded. */
let latest: { label: string; info: OwnBytes } | undefined;

/**
 * A request's `info`: the label in UTF-8, " request", a zero, and room for the header. The array is
 * shared between calls, so write the header just before use.
 */
function infoFor(label: unknown = 'ringkex'): OwnBytes {
  if (latest && latest.label === label) return latest.info;
  if (typeof label !== 'string') {
    throw new RingkexError('INVALID_TYPE', `label must be a string, got ${describe(label)}`);
  }
  // A character takes at least a byte, so a label that is far too long is never encoded.
  const bytes = label.length > HPKE_MAX_LABEL_BYTES ? label : utf8Of(label);
  if (bytes.length > HPKE_MAX_LABEL_BYTES) {
    throw new RingkexError(
      'LIMIT_EXCEEDED',
      `label must be at most ${HPKE_MAX_LABEL_BYTES} bytes, got ${bytes.length} or more`,
    );
  }
  latest = { label, info: fromText(`${bytes} request\0${'\0'.repeat(HEADER_BYTES)}`) };
  return latest.info;
}

/**
 * Encrypts a request to the owner of a key, who can then seal one response to it.
 *
 * Anyone can make a request, and anyone who sees one can send it again.
 */
export async function sealRequest(
  publicKey: PublicKey,
  plaintext: Bytes,
  options?: SealRequestOptions,
): Promise<SealedRequest> {
  refuseSurplus('sealRequest', arguments, 3);
  const { scheme, state } = expectPublicKey(publicKey);
  const given = expectOptions('sealRequest', options, ['label', 'kdf', 'aead', 'keyId']);
  const { keyId = 0 } = given;
  const suite = {
    kem: kemId(scheme),
    kdf: chooseKdf(HKDFS, given.kdf),
    aead: chooseAead(BUILT_IN_AEADS, given.aead),
  };
  const header = headerOf(expectInteger('keyId', keyId, 0, 255), suite);
  const info = infoFor(given.label);
  const source = expectUpTo('plaintext', plaintext);

  const { ciphertext: enc, sharedSecret } = scheme.encapsulate(state);
  info.set(header, info.length - HEADER_BYTES);
  const secrets = requestKeys(suite, info, sharedSecret);
  const response = new ResponseSecret(suite, enc, secrets);
  try {
    const message = { opening: false, source, aad: EMPTY, header, enc };
    const result = wipeAfter(secrets, (keys) =>
      expectCipher(suite.aead)(message, keysIn(keys, suite), true),
    );
    return {
      sealed: await result,
      async openResponse(sealed) {
        refuseSurplus('openResponse', arguments, 1);
        return response.open(expectUpTo('the sealed response', sealed, MAX_CIPHERTEXT));
      },
      destroy: () => response.destroy(),
    };
  } catch (error) {
    response.destroy();
    throw error;
  }
}

/**
 * Decrypts what `sealRequest` made, given the same options. Of a list of up to 8 keys, it tries
 * those of the request's KEM, in order.
 *
 * @throws {RingkexError} `DECRYPTION_FAILED` if the request was altered or cut short, or if the
 *   key or any option differs from the sender's.
 */
export async function openRequest(
  privateKey: PrivateKey | readonly PrivateKey[],
  sealed: Bytes,
  options?: RequestOptions,
): Promise<OpenedRequest> {
  refuseSurplus('openRequest', arguments, 3);
  const allKeys = expectPrivateKeys(privateKey);
  const given = expectOptions('openRequest', options, ['label', 'kdf', 'aead']);
  const [kdf, aead] = [chooseKdf(HKDFS, given.kdf), chooseAead(BUILT_IN_AEADS, given.aead)];
  const info = infoFor(given.label);
  const source = expectUpTo('the sealed request', sealed, MAX_CIPHERTEXT);
  const message = { opening: true, source, aad: EMPTY, enc: EMPTY, refusal: REFUSAL };

  // The header and `enc` are copied, since they are used more than once.
  const header = new Uint8Array(partOf(source, 0, HEADER_BYTES));
  const suite = { kem: (header[1]! << 8) | header[2]!, kdf, aead };
  const keys = allKeys.filter(({ scheme }) => kemId(scheme) === suite.kem);
  const start = HEADER_BYTES + (keys[0]?.scheme.sizes.ciphertext ?? Infinity);
  const isOurs = headerOf(header[0]!, suite).every((byte, i) => byte === header[i]);
  if (!isOurs || sizeOf(source) < start) notAuthentic(message);
  const enc = new Uint8Array(partOf(source, HEADER_BYTES, start));
  info.set(header, info.length - HEADER_BYTES);

  return openWithAny(
    keys,
    (key) => ({ secrets: requestKeys(suite, info, decapsulate(key, enc)), start }),
    suite,
    message,
    true,
    (plaintext, secrets): OpenedRequest => {
      const response = new ResponseSecret(suite, enc, secrets);
      return {
        plaintext,
        async sealResponse(answer) {
          refuseSurplus('sealResponse', arguments, 1);
          return response.seal(expectUpTo('plaintext', answer));
        },
        destroy: () => response.destroy(),
      };
    },
  );
}
