/** WebCrypto's AES-GCM. */
import { EMPTY, type OwnBytes, concat } from '../concat.js';
import { HPKE_CHACHA20_POLY1305, HPKE_TAG_BYTES } from '../generated/hpke.facts.js';
import { type Keys, type Message, inCore, withCopies } from './message.js';
import { type Outcome, SelfTest } from './self-test.js';

/** For a shorter message, WebCrypto's promises cost more than its speed saves. */
const MIN_BYTES = 2 ** 14;

/** WebCrypto makes three more copies of a message, so a longer one goes through the core in pieces. */
const MAX_BYTES = 2 ** 28;

/** The methods are kept as first found, so that those which were tested are those which run. */
let host: Pick<typeof crypto.subtle, 'importKey' | 'encrypt' | 'decrypt'> | undefined;

function findHost(): typeof host {
  const subtle = globalThis.crypto?.subtle;
  // A polyfill may lack a method, and then fails the self-test.
  return (
    subtle && {
      importKey: subtle.importKey?.bind(subtle),
      encrypt: subtle.encrypt?.bind(subtle),
      decrypt: subtle.decrypt?.bind(subtle),
    }
  );
}

async function attempt(_aead: number, message: Message, keys: Keys): Promise<Outcome> {
  const { opening, source, aad, header = EMPTY, enc } = message;
  const method = opening ? 'decrypt' : 'encrypt';
  const cipher = { name: 'AES-GCM', iv: keys.nonce, additionalData: aad as OwnBytes };
  try {
    const key = await host!.importKey('raw', keys.key, cipher.name, false, [method]);
    const result = new Uint8Array(await host![method](cipher, key, source as OwnBytes));
    if (result.length === source.length + (opening ? -HPKE_TAG_BYTES : HPKE_TAG_BYTES)) {
      return enc.length ? concat(header, enc, result) : result;
    }
  } catch {
    // WebCrypto reports a wrong tag and a failure of its own in the same way.
  }
  return undefined;
}

const selfTest = /* @__PURE__ */ new SelfTest(attempt);

export const webCryptoSuits = (aead: number, size: number): boolean =>
  size >= MIN_BYTES &&
  size <= MAX_BYTES &&
  aead !== HPKE_CHACHA20_POLY1305 &&
  !selfTest.hasFailed(aead) &&
  Boolean((host ??= findHost()));

export const withWebCrypto = (
  aead: number,
  message: Message,
  keys: Keys,
): OwnBytes | Promise<OwnBytes> =>
  withCopies(message, keys, async (copy) => {
    await selfTest.run(aead, copy);
    const outcome = selfTest.hasFailed(aead) ? undefined : await attempt(aead, copy, copy);
    return outcome ?? inCore(aead, copy, copy);
  });
