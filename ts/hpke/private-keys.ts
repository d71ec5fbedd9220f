/** Opening with a private key, or with whichever of a list the sender used. */
import { sizeOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, wipeAfter } from '../concat.js';
import { type PrivateParts, expectPrivateKey } from '../kem/key-objects.js';
import { expectCipher } from './aead.js';
import { partOf } from './core.js';
import { keysIn } from './kdf.js';
import { type Message, isPending, notAuthentic } from './message.js';
import { type Suite, kemId } from './setup.js';

/** A message that no key opens costs a decapsulation for each. */
const MAX_KEYS = 8;

type Some<T> = [T, ...T[]];

/** Checks every key at once, so that a bad one does not wait for a message that reaches it. */
export function expectPrivateKeys(value: unknown): Some<PrivateParts> {
  if (!Array.isArray(value)) return [expectPrivateKey(value)];
  const { length } = value;
  if (length < 1 || length > MAX_KEYS) {
    throw new RingkexError(
      length ? 'LIMIT_EXCEEDED' : 'INVALID_PARAMETER',
      `a list must have 1 to ${MAX_KEYS} private keys, got ${length}`,
    );
  }
  const keys = Array.from({ length }, (_, i) => expectPrivateKey(value[i]));
  for (const { scheme } of keys) kemId(scheme);
  return keys as Some<PrivateParts>;
}

export function decapsulate({ scheme, state }: PrivateParts, enc: Uint8Array): OwnBytes {
  if (sizeOf(enc) !== scheme.sizes.ciphertext) {
    throw new RingkexError(
      'DECRYPTION_FAILED',
      `${scheme.name}'s enc, the start of a sealed message, must be ${scheme.sizes.ciphertext} bytes, got ${sizeOf(enc)} (cut short, or for another algorithm?)`,
    );
  }
  try {
    return scheme.decapsulate(state, enc);
  } catch (cause) {
    if ((cause as RingkexError).code !== 'INVALID_CIPHERTEXT') throw cause;
    throw new RingkexError('DECRYPTION_FAILED', `enc is not valid for ${scheme.name}`, { cause });
  }
}

/** What one private key makes of a message. */
interface Trial {
  /** They start with the cipher's key and nonce. The next key's trial may reuse the array. */
  readonly secrets: OwnBytes;
  /** Where the ciphertext starts in the message's `source`. */
  readonly start: number;
}

const movedOut = ({ secrets, start }: Trial): Trial => ({
  secrets: wipeAfter(secrets, (bytes) => bytes.slice()),
  start,
});

/**
 * Tries one or more keys in order, and passes the plaintext and the secrets that opened it to
 * `finish`. All secrets are wiped after that. The result is a promise only if `mayWait`.
 */
export function openWithAny<T>(
  keys: readonly PrivateParts[],
  derive: (key: PrivateParts) => Trial,
  suite: Suite,
  message: Message,
  mayWait: boolean,
  finish: (plaintext: OwnBytes, secrets: OwnBytes) => T,
): T | Promise<T> {
  const cipher = expectCipher(suite.aead);
  let failure: unknown;

  function passOver(error: unknown): undefined {
    if ((error as RingkexError).code !== 'DECRYPTION_FAILED') throw error;
    failure = error;
  }

  /** One key's error may name a cause, such as the length of `enc`, that is false for the others. */
  const refuse = () => notAuthentic(message, { cause: failure });

  function run({ secrets, start }: Trial) {
    const source = partOf(message.source, start, Infinity);
    return cipher({ ...message, source }, keysIn(secrets, suite), mayWait);
  }

  /**
   * While an asynchronous cipher tries one key, the caller may change the arguments or destroy the
   * other keys. So all that the others need is taken before the first wait.
   */
  async function awaitEach(first: Promise<OwnBytes>, trial: Trial, others: PrivateParts[]) {
    const trials = [trial];
    try {
      for (const key of others) {
        try {
          trials.push(movedOut(derive(key)));
        } catch (error) {
          passOver(error);
        }
      }
      if (others.length) {
        const [source, aad] = [new Uint8Array(message.source), new Uint8Array(message.aad)];
        message = { ...message, source, aad };
      }
      for (const next of trials) {
        try {
          return finish(await (next === trial ? first : run(next)), next.secrets);
        } catch (error) {
          passOver(error);
        }
      }
      return refuse();
    } finally {
      // If another key's derivation threw, nothing has awaited the first attempt.
      first.catch(() => {});
      for (const { secrets } of trials) secrets.fill(0);
    }
  }

  for (let i = 0; i < keys.length; i++) {
    let trial: Trial | undefined;
    try {
      trial = derive(keys[i]!);
      const opened = run(trial);
      if (!isPending(opened)) return finish(opened, trial.secrets);
      return awaitEach(opened, movedOut(trial), keys.slice(i + 1));
    } catch (error) {
      passOver(error);
    } finally {
      trial?.secrets.fill(0);
    }
  }
  return refuse();
}
