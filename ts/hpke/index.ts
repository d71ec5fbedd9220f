/**
 * Encrypting to a public key: HPKE (RFC 9180) in base and PSK mode, with the KEMs of
 * draft-ietf-hpke-pq. Nothing here imports a KEM: each key brings its own.
 */
import { type Bytes, expectBytes, sizeOf } from '../check/bytes.js';
import { EMPTY, type OwnBytes, wipeAfter } from '../concat.js';
import { RingkexError } from '../check/errors.js';
import { Context } from './context.js';
import { partOf } from './core.js';
import { deriveSeed, schedule } from './kdf.js';
import { decapsulate, expectPrivateKeys, openWithAny } from './private-keys.js';
import { MAX_CIPHERTEXT, expectUpTo, kemId, optionalUpTo, readOptions } from './setup.js';
import { runSingle } from './single.js';
import type { Options, Recipient, SealOptions, Sender } from './types.js';
import { schemeOf } from '../kem/kem.js';
import { type PrivateParts, expectPrivateKey, expectPublicKey } from '../kem/key-objects.js';
import type { Kem, KeyPair, PrivateKey, PublicKey } from '../kem/types.js';
import { refuseSurplus } from '../check/options.js';

export { openRequest, sealRequest } from './request.js';
export type {
  Aead,
  OpenedRequest,
  Options,
  Recipient,
  RequestOptions,
  SealOptions,
  SealRequestOptions,
  SealedRequest,
  Sender,
} from './types.js';

const MIN_IKM = 32;

function sealOne(publicKey: unknown, plaintext: unknown, options: unknown, mayWait: boolean) {
  const { scheme, state } = expectPublicKey(publicKey);
  const setup = readOptions(scheme, options, 'one message');
  const source = expectUpTo('plaintext', plaintext);
  const { ciphertext: enc, sharedSecret } = scheme.encapsulate(state);
  return runSingle(setup, { opening: false, source, aad: setup.aad, enc }, sharedSecret, mayWait);
}

function openOne(privateKey: unknown, sealed: unknown, options: unknown, mayWait: boolean) {
  const keys = expectPrivateKeys(privateKey);
  const setup = readOptions(keys[0].scheme, options, 'one message');
  const source = expectUpTo('the sealed message', sealed, MAX_CIPHERTEXT);
  const message = { opening: true, source, aad: setup.aad, enc: EMPTY };
  const encSizeOf = (key: PrivateParts) => key.scheme.sizes.ciphertext;
  const secretOf = (key: PrivateParts) => decapsulate(key, partOf(source, 0, encSizeOf(key)));
  if (keys.length === 1) {
    message.source = partOf(source, encSizeOf(keys[0]), Infinity);
    return runSingle(setup, message, secretOf(keys[0]), mayWait);
  }
  const derive = (key: PrivateParts) => {
    const suite = { ...setup, kem: kemId(key.scheme) };
    const secrets = wipeAfter(secretOf(key), (secret) => schedule(suite, secret));
    return { secrets, start: encSizeOf(key) };
  };
  return openWithAny(keys, derive, setup, message, mayWait, (plaintext) => plaintext);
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
 * Decrypts what `seal` made, given the same options. A list of up to 8 keys is tried in order.
 *
 * @throws {RingkexError} `DECRYPTION_FAILED` if the message was altered or cut short, or if the
 *   key or any option differs from the sender's.
 */
export async function open(
  privateKey: PrivateKey | readonly PrivateKey[],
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
  privateKey: PrivateKey | readonly PrivateKey[],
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
