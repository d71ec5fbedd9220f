/**
 * PBKDF2 and AES-CBC, from the host's WebCrypto. A host that gets either wrong would write a file
 * that never opens, or is not encrypted. So it must first give a known answer.
 */
import { RingkexError } from '../check/errors.js';
import type { OwnBytes } from '../concat.js';
import { BLOCK_SIZE, type Protection } from './pbes2.js';

export type Settings = Pick<Protection, 'hash' | 'iterations' | 'keySize'>;

export type Cipher = (direction: 'encrypt' | 'decrypt', input: OwnBytes) => Promise<OwnBytes>;

/** What we write. The iterations are OWASP's advice for PBKDF2 with HMAC-SHA256. */
export const WRITTEN: Settings = { hash: 'SHA-256', iterations: 600_000, keySize: 32 };

/**
 * A known answer is the FNV-1a hash of the ciphertext in `expectKnownAnswer`. The one for writing
 * takes all the iterations, so that it also finds a host that silently does fewer.
 */
const WRITING_ANSWER = 0x1ba811fa;

/** By hash and key size. A file may ask for millions of iterations, so these take only a few. */
const READING_ANSWERS: Record<string, Record<number, number>> = {
  'SHA-1': { 16: 0xfee1677b, 24: 0xdcb23c4f, 32: 0xf8b8ab2a },
  'SHA-256': { 16: 0x9fa5fdac, 24: 0x1130dc76, 32: 0xeb2216dc },
  'SHA-384': { 16: 0x0b82d1de, 24: 0x8051066c, 32: 0x5d6ee338 },
  'SHA-512': { 16: 0x28f97ad2, 24: 0x09e4b9d1, 32: 0xd8c92cff },
};
const READING_ITERATIONS = 3;

/** The answers that each host has given. */
const answered = /* @__PURE__ */ new WeakMap<SubtleCrypto, Set<number>>();

function expectSubtle(): SubtleCrypto {
  const subtle = globalThis.crypto?.subtle;
  if (subtle) return subtle;
  throw new RingkexError(
    'UNAVAILABLE',
    'encrypted key files need WebCrypto, and crypto.subtle is missing: serve the page over HTTPS or from localhost, or provide globalThis.crypto.subtle',
  );
}

/** The AES key never leaves WebCrypto. */
async function deriveCipher(
  subtle: SubtleCrypto,
  { hash, salt, iterations, keySize, iv }: Protection,
  passphrase: OwnBytes,
): Promise<Cipher> {
  let material: CryptoKey | undefined;
  try {
    material = await subtle.importKey('raw', passphrase, 'PBKDF2', false, ['deriveKey']);
    const key = await subtle.deriveKey(
      { name: 'PBKDF2', hash, salt, iterations },
      material,
      { name: 'AES-CBC', length: 8 * keySize },
      false,
      ['encrypt', 'decrypt'],
    );
    return async (direction, input) =>
      new Uint8Array(await subtle[direction]({ name: 'AES-CBC', iv }, key, input));
  } catch (cause) {
    // The error of importKey is not quoted, since that call was given the passphrase.
    const refusal = material ? `: ${String(cause)}` : '';
    throw new RingkexError(
      'UNAVAILABLE',
      `this host's WebCrypto refused AES-${8 * keySize}-CBC, or ${iterations} iterations of PBKDF2 with ${hash}${refusal}`,
      { cause },
    );
  }
}

const counting = (length: number): OwnBytes => new Uint8Array(length).map((_, i) => i);

const fnv1a = (bytes: Uint8Array): number =>
  bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;

async function expectKnownAnswer(
  subtle: SubtleCrypto,
  settings: Settings,
  answer: number,
): Promise<void> {
  if (answered.get(subtle)?.has(answer)) return;
  // The passphrase is longer than any hash's block, has a zero byte, and is not valid UTF-8.
  const [passphrase, plaintext, block] = [counting(200), counting(100), counting(BLOCK_SIZE)];
  const cipher = await deriveCipher(subtle, { ...settings, salt: block, iv: block }, passphrase);
  let cause: unknown;
  try {
    const ciphertext = await cipher('encrypt', plaintext);
    if (
      fnv1a(ciphertext) === answer &&
      fnv1a(await cipher('decrypt', ciphertext)) === fnv1a(plaintext)
    ) {
      answered.set(subtle, (answered.get(subtle) ?? new Set<number>()).add(answer));
      return;
    }
  } catch (error) {
    cause = error;
  }
  throw new RingkexError(
    'UNAVAILABLE',
    `this host's WebCrypto failed a known-answer test of PBKDF2 with ${settings.hash} and AES-${8 * settings.keySize}-CBC: update the host, or its polyfill of crypto.subtle`,
    { cause },
  );
}

/** The cipher for a new file, which has the settings in `WRITTEN`. */
export async function writingCipher(
  salt: OwnBytes,
  iv: OwnBytes,
  passphrase: OwnBytes,
): Promise<Cipher> {
  const subtle = expectSubtle();
  await expectKnownAnswer(subtle, WRITTEN, WRITING_ANSWER);
  return deriveCipher(subtle, { ...WRITTEN, salt, iv }, passphrase);
}

export async function readingCipher(file: Protection, passphrase: OwnBytes): Promise<Cipher> {
  const subtle = expectSubtle();
  const { hash, keySize } = file;
  const answer = READING_ANSWERS[hash]![keySize]!;
  await expectKnownAnswer(subtle, { hash, keySize, iterations: READING_ITERATIONS }, answer);
  return deriveCipher(subtle, file, passphrase);
}
