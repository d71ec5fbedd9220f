/**
 * The host's ciphers, which take long messages where the core has no AES instructions. In Node,
 * node:crypto is about twice as fast as WebCrypto, so it comes first.
 */
import { backend } from '../backend/select.js';
import { sizeOf } from '../check/bytes.js';
import type { OwnBytes } from '../concat.js';
import type { Keys, Message } from './message.js';
import { nodeCryptoSuits, withNodeCrypto } from './node-crypto.js';
import { webCryptoSuits, withWebCrypto } from './webcrypto.js';

/** As `inCore`, which takes over if the host fails its self-test, fails, or refuses the message. */
type HostCipher = (aead: number, message: Message, keys: Keys) => OwnBytes | Promise<OwnBytes>;

/** The host's cipher, if it has one that is faster than the core's for this message. */
export function hostCipherFor(aead: number, { source, aad }: Message): HostCipher | undefined {
  if (backend() === 'native') return undefined;
  const size = sizeOf(source) + sizeOf(aad);
  if (nodeCryptoSuits(aead, size)) return withNodeCrypto;
  return webCryptoSuits(aead, size) ? withWebCrypto : undefined;
}
