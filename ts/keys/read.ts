/** Works out which format an input is in, and names the common mistakes. */
import { describe, sizeOf, tryBytes } from '../check/bytes.js';
import { type OwnBytes, fromText, wipeAfter } from '../concat.js';
import { RingkexError } from '../check/errors.js';
import { describeLookalike } from '../kem/copies.js';
import { ALGORITHMS, expectSmall, malformed, otherAlgorithm, sizeOfPart } from './algorithms.js';
import { STANDARD, layoutOf, toText } from './base64.js';
import { type Pem, findBlocks } from './pem.js';
import { looksLikeDer } from './pkix.js';

/** What to do with each format. The arrays are wiped afterwards. */
interface Readers<T> {
  der(der: Uint8Array): T;
  pem(pem: Pem): T;
  jwkText(text: Uint8Array): T;
  jwk(jwk: object): T;
}

const EXPECTED = 'expected a key as PEM, DER or JWK';

/** White space, and the bytes of a byte order mark in any encoding, decoded or not. */
const LEADING = [0x09, 0x0a, 0x0d, 0x20, 0xef, 0xbb, 0xbf, 0xff];
const BYTE_ORDER_MARK = /^(\xef\xbb\xbf|\xff)/;
const OPENING_BRACE = 0x7b;
const QUOTE = 0x22;

const SSH_KEY = /^(ssh|ecdsa)-/;

/** UTF-16 that was taken for UTF-8 has a zero beside each character. */
const WIDE_TEXT = /(?:[ -~]\0){8}/;

/** One byte for each character. Windows PowerShell writes UTF-16 when output is redirected. */
function narrow(bytes: Uint8Array): OwnBytes {
  const littleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0;
  const bigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0;
  if (littleEndian === bigEndian) return bytes.slice();
  const view = new DataView(bytes.buffer);
  const units = new Uint8ClampedArray(bytes.length >> 1);
  for (let i = 0; i < units.length; i++) units[i] = view.getUint16(2 * i, littleEndian);
  return new Uint8Array(units.buffer);
}

/**
 * The error for binary data that is as long as a bare key, if it is. Text can have such a length
 * too: an X-Wing seed in hex is as long as an ML-KEM seed. Fewer than one seed in 2^43 is all text.
 */
function rawKey(bytes: Uint8Array, layout: string): RingkexError | undefined {
  if (/^[\t-\r -~]+$/.test(layout.replace(BYTE_ORDER_MARK, ''))) return undefined;
  for (const part of ['seed', 'public key', 'expanded key'] as const) {
    const fitting = ALGORITHMS.filter((known) => sizeOfPart(known, part) === bytes.length);
    if (fitting.length === 0) continue;
    const name = fitting.length > 1 ? 'ML-KEM' : fitting[0]!.kem.name;
    const method = part === 'public key' ? 'importPublicKey' : 'importPrivateKey';
    return malformed(
      `${EXPECTED}, got ${bytes.length} bytes that look like a raw ${name} ${part}: pass raw key bytes to the Kem's own ${method}`,
    );
  }
  return undefined;
}

/** Names the common mistakes that give neither PEM nor a JWK, and quotes none of the text. */
function unrecognised(layout: string): RingkexError {
  const got = (what: string) => malformed(`${EXPECTED}, got ${what}`);
  const trimmed = layout.replace(BYTE_ORDER_MARK, '').trim();
  if (trimmed === '') return got('nothing (an empty file, or an unset variable?)');
  if (/[^\t-\r -\xff]/.test(layout)) {
    return got('other binary data (if DER or UTF-16 was decoded as text, read the file as bytes)');
  }
  if (/-(AAAAA|AAA) A/.test(layout)) return got('PEM whose -----BEGIN line is missing or damaged');
  if (layout.includes('{')) return got('JSON with something around it (pass the JWK alone)');
  return got('other text (a file name, or bare base64 or hex?)');
}

function readText<T>(text: Uint8Array, readers: Readers<T>, bytes?: Uint8Array): T {
  const start = text.findIndex((byte) => !LEADING.includes(byte));
  const layout = layoutOf(text, STANDARD);
  const raw = () => bytes && rawKey(bytes, layout);
  if (text[start] === OPENING_BRACE && !WIDE_TEXT.test(layout)) {
    // One raw key in 256 starts with a brace too.
    const next = text.subarray(start + 1).find((byte) => !LEADING.includes(byte));
    if (next === QUOTE || !raw()) return readers.jwkText(text.subarray(start));
  }
  const blocks = findBlocks(text, layout);
  if (blocks.length === 0 && SSH_KEY.test(toText(text.subarray(0, 6))))
    throw otherAlgorithm('an SSH key');
  if (blocks.length === 0) throw raw() ?? unrecognised(layout);
  return readers.pem({ text, layout, blocks });
}

function notKeyData(data: unknown): RingkexError {
  const { then, type, toBytes } = Object(data) as Record<string, unknown>;
  let got = describe(data);
  if (typeof then === 'function') got = 'a promise (await it first)';
  else if (type === 'public' || type === 'private') {
    got = (!toBytes && describeLookalike(data)) || 'a key object (export it first)';
  }
  return new RingkexError(
    'INVALID_TYPE',
    `${EXPECTED}, in a string, bytes or an object, got ${got}`,
  );
}

export function readFile<T>(data: unknown, readers: Readers<T>): T {
  if (typeof data === 'string') {
    expectSmall(data.length);
    return wipeAfter(fromText(data), (text) => readText(text, readers));
  }
  const given = tryBytes(data, 'the key file');
  if (given) {
    expectSmall(sizeOf(given));
    return wipeAfter(new Uint8Array(given), (bytes) =>
      looksLikeDer(bytes)
        ? readers.der(bytes)
        : wipeAfter(narrow(bytes), (text) => readText(text, readers, bytes)),
    );
  }
  const { kty, keys } = Object(data) as Record<string, unknown>;
  if (kty === undefined && !Array.isArray(keys)) throw notKeyData(data);
  return readers.jwk(data as object);
}
