import { fromText } from '../concat.js';
import { codecCore } from '../generated/codec.js';
import { FINGERPRINT_BYTES } from '../generated/codec.facts.js';
import type { PublicKey } from '../kem/types.js';
import { URL_SAFE, encodeBase64, toText } from './base64.js';
import { exportPublicKey } from './export.js';

/** The key's JWK thumbprint (RFC 7638) with SHA-256: 43 characters of base64url. */
export function fingerprint(key: PublicKey): string {
  const { alg, kty, pub } = exportPublicKey(key, 'jwk');
  const digest = new Uint8Array(FINGERPRINT_BYTES);
  // The RFC asks for the members in alphabetical order, with no white space.
  codecCore().fingerprint(digest, fromText(JSON.stringify({ alg, kty, pub })));
  return toText(encodeBase64(digest, URL_SAFE));
}
