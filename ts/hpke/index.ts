/**
 * Encrypting to a public key: HPKE (RFC 9180) in base and PSK mode, with the KEMs of
 * draft-ietf-hpke-pq. Nothing here imports a KEM: each key brings its own.
 */
import { type Bytes, expectBytes, sizeOf, viewOf } from '../check/bytes.js';
import { concat, fromText, wipeAfter } from '../concat.js';
import { RingkexError } from '../check/errors.js';
import { Context } from './context.js';
import { labeledDerive, u16 } from './kdf.js';
import { MAX_INPUT, type Setup, expectUpTo, kemId, optionalUpTo, readOptions } from './setup.js';
import type { Options, Recipient, SealOptions, Sender } from './types.js';
import { schemeOf } from '../kem/kem.js';
import { type PrivateParts, expectPrivateKey, expectPublicKey } from '../kem/key-objects.js';
import type { Kem, KeyPair, PrivateKey, PublicKey } from '../kem/types.js';
import { refuseExtra } from '../check/options.js';

export type { Aead, Options, Recipient, SealOptions, Sender } from './types.js';

const MIN_IKM = 32;

/** The longest plaintext, with a margin for `enc` and the tag. */
const MAX_CIPHERTEXT = MAX_INPUT + 2 ** 16;

/** Private copies, so that the caller may reuse its arrays while the promise is pending. */
const copies = (data: Uint8Array, aad: Uint8Array) =>
  [new Uint8Array(data), new Uint8Array(aad)] as const;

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

/** Runs one message through a context, and leaves no secret behind. */
async function once<T>(
  setup: Setup,
  sharedSecret: Uint8Array<ArrayBuffer>,
  use: (context: Context) => Promise<T>,
): Promise<T> {
  const context = await Context.create(setup, sharedSecret);
  try {
    return await use(context);
  } finally {
    context.destroy();
  }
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
  refuseExtra('seal', arguments, 3);
  const { scheme, state } = expectPublicKey(publicKey);
  const setup = readOptions(scheme, options, 'one message');
  const [message, aad] = copies(expectUpTo('plaintext', plaintext), setup.aad);
  try {
    const { ciphertext: enc, sharedSecret } = scheme.encapsulate(state);
    return concat(enc, await once(setup, sharedSecret, (context) => context.seal(message, aad)));
  } finally {
    message.fill(0);
  }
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
  refuseExtra('open', arguments, 3);
  const key = expectPrivateKey(privateKey);
  const setup = readOptions(key.scheme, options, 'one message');
  const [message, aad] = copies(
    expectUpTo('the sealed message', sealed, MAX_CIPHERTEXT),
    setup.aad,
  );
  const split = key.scheme.sizes.ciphertext;
  const sharedSecret = decapsulate(key, message.subarray(0, split));
  return once(setup, sharedSecret, (context) => context.open(message.subarray(split), aad));
}

/** What both ends of a sequence can do. */
function endpoint(context: Context): Pick<Sender, 'export' | 'destroy'> {
  return {
    async export(label, length) {
      refuseExtra('export', arguments, 2);
      return context.export(label, length);
    },
    destroy: () => context.destroy(),
  };
}

/** Starts a one-way sequence of messages, at the price of one encapsulation. */
export async function createSender(publicKey: PublicKey, options?: Options): Promise<Sender> {
  refuseExtra('createSender', arguments, 2);
  const { scheme, state } = expectPublicKey(publicKey);
  const setup = readOptions(scheme, options, 'context');
  const { ciphertext: enc, sharedSecret } = scheme.encapsulate(state);
  const context = await Context.create(setup, sharedSecret);
  return {
    enc,
    async seal(plaintext, aad) {
      refuseExtra("a sender's seal", arguments, 2);
      return context.seal(...copies(expectUpTo('plaintext', plaintext), optionalUpTo('aad', aad)));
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
  refuseExtra('createRecipient', arguments, 3);
  const key = expectPrivateKey(privateKey);
  const setup = readOptions(key.scheme, options, 'context');
  const context = await Context.create(setup, decapsulate(key, expectBytes('enc', enc)));
  return {
    async open(ciphertext, aad) {
      refuseExtra("a recipient's open", arguments, 2);
      const message = expectUpTo('ciphertext', ciphertext, MAX_CIPHERTEXT);
      return context.open(...copies(message, optionalUpTo('aad', aad)));
    },
    ...endpoint(context),
  };
}

/** The key pair that HPKE derives from `ikm`: 32 or more secret random bytes, never a password. */
export function deriveKeyPair(kem: Kem, ikm: Bytes): KeyPair {
  refuseExtra('deriveKeyPair', arguments, 2);
  const scheme = schemeOf(kem);
  const suite = concat(fromText('KEM'), u16(kemId(scheme)));
  const material = viewOf(expectUpTo('ikm', ikm));
  if (material.length < MIN_IKM) {
    throw new RingkexError(
      'INVALID_LENGTH',
      `ikm must be at least ${MIN_IKM} random bytes, got ${material.length} (a password will not do)`,
    );
  }
  const seed = labeledDerive(suite, [material], 'DeriveKeyPair', [], scheme.sizes.privateKey);
  const privateKey = wipeAfter(seed, kem.importPrivateKey);
  return { publicKey: privateKey.publicKey, privateKey };
}
