/**
 * Noise's HandshakeState, with the KEM tokens as clatter and nyquist have them. Its caller checks
 * the arguments, each message's length and whose turn it is, and destroys it after any error.
 */
import { RingkexError } from '../check/errors.js';
import { IDENTIFIERS } from '../kem/identifiers.js';
import { EMPTY, type OwnBytes, concat, wipeAfter } from '../concat.js';
import type { Encapsulation, Kem, PrivateKey, PublicKey } from '../kem/types.js';
import type { Cipher, CipherState } from './cipher-state.js';
import { type Pattern, type Token, layoutOf } from './patterns.js';
import { type Starts, SymmetricState } from './symmetric-state.js';
import type { Role } from './types.js';

export interface Setup {
  readonly pattern: Pattern;
  readonly role: Role;
  readonly kem: Kem;
  readonly cipher: Cipher;
  readonly prologue: Uint8Array;
  readonly key?: PrivateKey | undefined;
  readonly peerKey?: PublicKey | undefined;
  /** A static key's cache of initial states. It is used only if no other key is known beforehand. */
  readonly starts?: Starts | undefined;
}

/** What a handshake agrees. Destroying it, or its handshake, wipes both keys. */
export interface Session {
  readonly sender: CipherState;
  readonly receiver: CipherState;
  readonly hash: OwnBytes;
  readonly peerKey: PublicKey | undefined;
  destroy(): void;
}

/** Gives the KEM to call. `ringkex/testing` puts in one whose randomness is chosen. */
export type KemSource = (kem: Kem) => Kem;

/** A KEM's part of the protocol's name. */
export function noiseNameOf({ name }: Kem): string {
  const noiseName = IDENTIFIERS[name]?.noise;
  if (noiseName) return noiseName;
  throw new RingkexError('WRONG_ALGORITHM', `a handshake takes X-Wing or ML-KEM, got ${name}`);
}

const encoded = /* @__PURE__ */ new WeakMap<PublicKey, Uint8Array>();

/** A static key serves many handshakes, so it is encoded once. */
const bytesOf = (key: PublicKey): Uint8Array =>
  encoded.get(key) ?? encoded.set(key, key.toBytes()).get(key)!;

/** The errors that a peer's bytes can cause, as against a destroyed key or a failing engine. */
const PEER_FAULTS = ['DECRYPTION_FAILED', 'INVALID_KEY', 'INVALID_CIPHERTEXT'];

export class HandshakeState {
  /** The index of the next message. */
  step = 0;
  peerKey: PublicKey | undefined;
  readonly #setup: Setup;
  readonly #symmetric: SymmetricState;
  /** Only the initiator has an ephemeral key, and it serves one `ekem`. */
  #ephemeral: PrivateKey | undefined;
  /** The responder's `ekem`. It is made as soon as `e` is read, as encapsulating also checks that key. */
  #answer: Encapsulation | undefined;

  constructor(setup: Setup) {
    this.#setup = setup;
    const { pattern, role, kem, cipher, prologue, key, peerKey } = setup;
    const knownKeyOf = (owner: Role): Uint8Array =>
      pattern.known.includes(owner) ? bytesOf(owner === role ? key!.publicKey : peerKey!) : EMPTY;
    this.peerKey = peerKey;
    this.#symmetric = new SymmetricState(
      cipher,
      `Noise_${pattern.name}_${noiseNameOf(kem)}_${cipher.name}_SHA256`,
      prologue,
      knownKeyOf('initiator'),
      knownKeyOf('responder'),
      pattern.known.length === 1 ? setup.starts : undefined,
    );
  }

  write(payload: Uint8Array): OwnBytes {
    const fields = this.#setup.pattern.messages[this.step++]!.map((token) => this.#write(token));
    return concat(...fields, this.#absorb(this.#symmetric.encrypt(payload)));
  }

  /**
   * Returns the payload, which may be a view of `message`, unless `approve` throws once the whole
   * message has opened.
   */
  read(message: Uint8Array, approve?: () => void): Uint8Array {
    const { pattern, kem } = this.#setup;
    const step = this.step++;
    const lengths = layoutOf(pattern, kem, step);
    let at = 0;
    let payload: Uint8Array | undefined;
    let ephemeral: Uint8Array | undefined;
    try {
      pattern.messages[step]!.forEach((token, i) => {
        const field = message.subarray(at, (at += lengths[i]!));
        if (token === 'e') ephemeral = this.#absorb(field);
        else this.#read(token, field);
      });
      payload = this.#symmetric.decrypt(message.subarray(at));
      // The tag is checked first, so that a server which tries several keys encapsulates once.
      if (ephemeral) this.#answer = kem.encapsulate(ephemeral);
    } catch (cause) {
      payload?.fill(0);
      if (!PEER_FAULTS.includes((cause as RingkexError).code)) throw cause;
      throw new RingkexError(
        'HANDSHAKE_FAILED',
        `handshake message ${step + 1} does not open (a wrong key, other settings, or altered?)`,
        { cause },
      );
    }
    try {
      this.#absorb(message.subarray(at));
      approve?.();
      return payload;
    } catch (error) {
      payload.fill(0);
      throw error;
    }
  }

  finish(): Session {
    const symmetric = this.#symmetric;
    const [first, second, hash] = symmetric.split();
    const [sender, receiver] = this.#setup.role === 'initiator' ? [first, second] : [second, first];
    return { sender, receiver, hash, peerKey: this.peerKey, destroy: () => symmetric.destroy() };
  }

  destroy(): void {
    this.#symmetric.destroy();
    this.#ephemeral?.destroy();
    this.#answer?.sharedSecret.fill(0);
  }

  #absorb(field: Uint8Array): Uint8Array {
    this.#symmetric.absorb(field);
    return field;
  }

  #write(token: Token): Uint8Array {
    const { kem, key } = this.#setup;
    const symmetric = this.#symmetric;
    if (token === 's') return this.#absorb(symmetric.encrypt(bytesOf(key!.publicKey)));
    if (token === 'e') {
      this.#ephemeral = kem.generateKeyPair().privateKey;
      return this.#absorb(this.#ephemeral.publicKey.toBytes());
    }
    const isStatic = token === 'skem';
    const { ciphertext, sharedSecret } = isStatic ? kem.encapsulate(this.peerKey!) : this.#answer!;
    return wipeAfter(sharedSecret, () => {
      const field = isStatic ? symmetric.encrypt(ciphertext) : ciphertext;
      symmetric.mix(field, sharedSecret, isStatic);
      return field;
    });
  }

  #read(token: Exclude<Token, 'e'>, field: Uint8Array): void {
    const { kem, key } = this.#setup;
    const symmetric = this.#symmetric;
    if (token === 's') {
      this.peerKey = kem.importPublicKey(symmetric.decrypt(field));
      this.#absorb(field);
    } else if (token === 'skem') {
      const secret = kem.decapsulate(key!, symmetric.decrypt(field));
      wipeAfter(secret, () => symmetric.mix(field, secret, true));
    } else {
      const secret = kem.decapsulate(this.#ephemeral!, field);
      this.#ephemeral!.destroy();
      wipeAfter(secret, () => symmetric.mix(field, secret, false));
    }
  }
}
