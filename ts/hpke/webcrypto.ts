import { RingkexError } from '../check/errors.js';

export function subtle(): SubtleCrypto {
  const found = globalThis.crypto?.subtle;
  if (found) return found;
  throw new RingkexError(
    'UNAVAILABLE',
    'HPKE needs WebCrypto, and crypto.subtle is missing: serve the page over HTTPS or from localhost, or provide globalThis.crypto.subtle (under jsdom, from node:crypto)',
  );
}
