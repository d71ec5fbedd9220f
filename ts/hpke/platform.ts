/**
 * The platform's cipher, for long messages where the core has no AES instructions: here WebCrypto's
 * AES-GCM. The Node build uses platform-node.ts instead.
 */
import { type OwnBytes, concat } from '../concat.js';
import { HPKE_CHACHA20_POLY1305, HPKE_TAG_BYTES } from '../generated/hpke.facts.js';
import { type Keys, type Message, hold, inCore } from './message.js';

/**
 * Below the least, WebCrypto's promises cost more than it saves. It takes a message whole and makes
 * three more copies of it, so above the most, the core's pieces are kept to for their memory.
 */
const [LEAST_BYTES, MOST_BYTES] = [2 ** 14, 2 ** 28];

/** Whether the platform is the faster for this many bytes of text and associated data. */
export const platformSuits = (aead: number, size: number): boolean =>
  size >= LEAST_BYTES &&
  size <= MOST_BYTES &&
  aead !== HPKE_CHACHA20_POLY1305 &&
  Boolean(globalThis.crypto?.subtle);

/** As `inCore`, which also has the last word on anything that the platform fails at or refuses. */
export function onPlatform(
  aead: number,
  message: Message,
  keys: Keys,
): OwnBytes | Promise<OwnBytes> {
  return hold(message, keys, async (held) => {
    const { opening, source, enc } = held;
    const use = opening ? 'decrypt' : 'encrypt';
    const cipher = { name: 'AES-GCM', iv: held.nonce, additionalData: held.aad };
    try {
      const { subtle } = globalThis.crypto;
      const key = await subtle.importKey('raw', held.key, cipher.name, false, [use]);
      const result = new Uint8Array(await subtle[use](cipher, key, source));
      if (result.length === source.length + (opening ? -HPKE_TAG_BYTES : HPKE_TAG_BYTES)) {
        return enc.length ? concat(enc, result) : result;
      }
    } catch {
      // WebCrypto does not tell a wrong tag from its own failure.
    }
    return inCore(aead, held, held);
  });
}
