/**
 * Encrypting to a public key: HPKE (RFC 9180) in base and PSK mode, with the KEMs of
 * draft-ietf-hpke-pq. Nothing here imports a KEM: each key brings its own.
 */
import { type Bytes, expectBytes, sizeOf } from '../check/bytes.js';
import { EMPTY, type OwnBytes, wipeAfter } from '../concat.js';
import { RingkexError } from '../check/errors.js';
import { Context } from './context.js';
import { partOf } from './core.js';
import { deriveSeed } from './kdf.js';
import { MAX_INPUT, expectUpTo, kemId, optionalUpTo, readOptions } from './setup.js';
import { runSingle } from './single.js';
import type { Options, Recipient, SealOptions, Sender } from './types.js';
import { schemeOf } from '../kem/kem.js';
import { type PrivateParts, expectPrivateKey, expectPublicKey } from '../kem/key-objects.js';
import type { Kem, KeyPair, PrivateKey, PublicKey } from '../kem/types.js';
import { refuseSurplus } from '../check/options.js';

export type { Aead, Options, Recipient, SealOptions, Sender } from './types.js';

const MIN_IKM = 32;

/** The longest plaintext, with a margin for `enc` and the tag. */
const MAX_CIPHERTEXT = MAX_INPUT + 2 ** 16;

function decapsulate({ scheme, state }: PrivateParts, enc: Uint8Array): Uint8Array<ArrayBuffer> {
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

function sealOne(publicKey: unknown, plaintext: unknown, options: unknown, mayWait: boolean) {
  const { scheme, state } = expectPublicKey(publicKey);
  const setup = readOptions(scheme, options, 'one message');
  const source = expectUpTo('plaintext', plaintext);
  const { ciphertext: enc, sharedSecret } = scheme.encapsulate(state);
  return runSingle(setup, { opening: false, source, aad: setup.aad, enc }, sharedSecret, mayWait);
}

function openOne(privateKey: unknown, sealed: unknown, options: unknown, mayWait: boolean) {
  const key = expectPrivateKey(privateKey);
  const setup = readOptions(key.scheme, options, 'one message');
  const whole = expectUpTo('the sealed message', sealed, MAX_CIPHERTEXT);
  const split = key.scheme.sizes.ciphertext;
  const source = partOf(whole, split, Infinity);
  const message = { opening: true, source, aad: setup.aad, enc: EMPTY };
  return runSingle(setup, message, decapsulate(key, partOf(whole, 0, split)), mayWait);
}

/**
 * Encrypts one message to the owner of a key. The result is `enc || ciphertext`.
 *
 * Anyone can do this: the recipient learns nothing about who sealed a message, or how often it
 * has been delivered.
 */
export async function seal(
  publicKey: PublicKey,
  plaintext: Bytes,
  options?: SealOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  refuseSurplus('seal', arguments, 3);
  return sealOne(publicKey, plaintext, options, true);
}

/** As `seal`, with the same bytes and options. An `Aead` of your own must not return a promise. */
export function sealSync(
  publicKey: PublicKey,
  plaintext: Bytes,
  options?: SealOptions,
): Uint8Array<ArrayBuffer> {
  refuseSurplus('sealSync', arguments, 3);
  return sealOne(publicKey, plaintext, options, false) as OwnBytes;
}

/**
 * Decrypts what `seal` made, given the same options.
 *
 * @throws {RingkexError} `DECRYPTION_FAILED` if the message was altered or cut short, or if the
 *   key or any option differs from the sender's.
 */
export async function open(
  privateKey: PrivateKey,
  sealed: Bytes,
  options?: SealOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  refuseSurplus('open', arguments, 3);
  return openOne(privateKey, sealed, options, true);
}

/**
 * As `open`, with the same bytes, options and errors. An `Aead` of your own must not return a
 * promise.
 */
export function openSync(
  privateKey: PrivateKey,
  sealed: Bytes,
  options?: SealOptions,
): Uint8Array<ArrayBuffer> {
  refuseSurplus('openSync', arguments, 3);
  return openOne(privateKey, sealed, options, false) as OwnBytes;
}

/**
 * Returns the call's result or error as a promise. An async function will not do: it resolves a few
 * microtasks after a promise that it returns, so a later, synchronous result could overtake it.
 */
function promised(call: () => OwnBytes | Promise<OwnBytes>): Promise<OwnBytes> {
  try {
    return Promise.resolve(call());
  } catch (error) {
    return Promise.reject(error);
  }
}

/** The methods that a sender and a recipient share. */
function endpoint(context: Context): Pick<Sender, 'export' | 'destroy'> {
  return {
    export: async (label, length) => context.export(label, length),
    destroy: () => context.destroy(),
  };
}

/** Starts a one-way sequence of messages, at the price of one encapsulation. */
export async function createSender(publicKey: PublicKey, options?: Options): Promise<Sender> {
  refuseSurplus('createSender', arguments, 2);
  const { scheme, state } = expectPublicKey(publicKey);
  const setup = readOptions(scheme, options, 'context');
  const { ciphertext: enc, sharedSecret } = scheme.encapsulate(state);
  const context = new Context(setup, sharedSecret);
  return {
    enc,
    seal(plaintext, aad) {
      return promised(() => {
        refuseSurplus("a sender's seal", arguments, 2);
        return context.seal(expectUpTo('plaintext', plaintext), optionalUpTo('aad', aad));
      });
    },
    ...endpoint(context),
  };
}

/** The other end of `createSender`. A wrong key or option shows only at the first `open`. */
export async function createRecipient(
  privateKey: PrivateKey,
  enc: Bytes,
  options?: Options,
): Promise<Recipient> {
  refuseSurplus('createRecipient', arguments, 3);
  const key = expectPrivateKey(privateKey);
  const setup = readOptions(key.scheme, options, 'context');
  const context = new Context(setup, decapsulate(key, expectBytes('enc', enc)));
  return {
    open(ciphertext, aad) {
      return promised(() => {
        refuseSurplus("a recipient's open", arguments, 2);
        const message = expectUpTo('ciphertext', ciphertext, MAX_CIPHERTEXT);
        return context.open(message, optionalUpTo('aad', aad));
      });
    },
    ...endpoint(context),
  };
}

/** The key pair that HPKE derives from `ikm`: 32 or more secret random bytes, never a password. */
export function deriveKeyPair(kem: Kem, ikm: Bytes): KeyPair {
  refuseSurplus('deriveKeyPair', arguments, 2);
  const scheme = schemeOf(kem);
  const id = kemId(scheme);
  const material = expectUpTo('ikm', ikm);
  if (sizeOf(material) < MIN_IKM) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `ikm must be at least ${MIN_IKM} random bytes, got ${sizeOf(material)} (a password will not do)`,
    );
  }
  const seed = deriveSeed(id, material, scheme.sizes.privateKey);
  const privateKey = wipeAfter(seed, kem.importPrivateKey);
  return { publicKey: privateKey.publicKey, privateKey };
}
