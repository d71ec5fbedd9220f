/** The one-time key exchange, shared by the page and the server. */
import { mlkem512, mlkem768, mlkem1024, xwing } from 'ringkex';
import { newhope, nttru } from 'ringkex/research';
import { concat, hex, utf8 } from './bytes.mjs';

/** @typedef {import('ringkex').Kem} Kem */

export const STANDARD_SCHEMES = [xwing, mlkem512, mlkem768, mlkem1024];
/** Not standards: offered for study. Leave them out of a real service. */
export const RESEARCH_SCHEMES = [newhope, nttru];
export const SCHEMES = [...STANDARD_SCHEMES, ...RESEARCH_SCHEMES];

const FINGERPRINT_LABEL = utf8('ringkex demo fingerprint');

/**
 * The first 16 bytes of SHA-256(label || secret), in hex: something to show in place of a secret.
 * Wipes the secret, for which the demo has no other use.
 *
 * Never publish this for a secret decapsulated with a long-term key. It would tell a sender
 * what each forged ciphertext decapsulates to.
 * @param {Uint8Array} secret
 */
export async function fingerprintAndWipe(secret) {
  const input = concat(FINGERPRINT_LABEL, secret);
  secret.fill(0);
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', input), 0, 16);
  input.fill(0);
  return hex(hash);
}

/**
 * The server's half. The client holds the private key, so the server has nothing to remember.
 * @param {Kem} kem
 * @param {Uint8Array} publicKey
 */
export async function answerExchange(kem, publicKey) {
  const start = performance.now();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
  const milliseconds = performance.now() - start;
  return { ciphertext, fingerprint: await fingerprintAndWipe(sharedSecret), milliseconds };
}
