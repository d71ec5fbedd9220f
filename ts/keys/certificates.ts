/** Finds the public key among the certificates of a PEM text. Nothing is verified. */
import type { RingkexError } from '../check/errors.js';
import { type KeyMaterial, malformed } from './algorithms.js';
import { DerReader, SEQUENCE } from './der.js';
import { LABELS, type Pem, decodeBlock } from './pem.js';
import { readCertificate } from './pkix.js';

/**
 * Undefined if the text has a public key block, or no certificate. The issuers in a chain have
 * signature keys, so the one certificate with a KEM's key is meant, wherever it stands.
 */
export function readCertificates(pem: Pem): KeyMaterial | undefined {
  if (pem.blocks.some(({ label }) => label === LABELS.public)) return undefined;
  const keys: KeyMaterial[] = [];
  let refusal: RingkexError | undefined;
  for (const block of pem.blocks) {
    if (!/^(X509 |TRUSTED )?CERTIFICATE$/.test(block.label)) continue;
    // OpenSSL appends its trust settings to a TRUSTED CERTIFICATE.
    const content = new DerReader(decodeBlock(pem, block)).read(SEQUENCE, 'the certificate');
    try {
      keys.push(readCertificate(new DerReader(content).read(SEQUENCE, 'the certificate')));
    } catch (error) {
      if ((error as RingkexError).code !== 'WRONG_ALGORITHM') throw error;
      refusal ??= error as RingkexError;
    }
  }
  if (keys.length > 1) {
    throw malformed(
      `expected one certificate with a KEM's key, got ${keys.length}: pass only the one to use`,
    );
  }
  if (keys.length === 0 && refusal) throw refusal;
  return keys[0];
}
