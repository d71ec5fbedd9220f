/** Requests for aead.c, as `{ name, sent, expected }`. */
import { createCipheriv } from 'node:crypto';
import { seeded } from '../../support/data.mjs';
import { P, clamped, poly1305, sealFrom, toLittleEndian } from './aead-model.mjs';
import { CIPHERS, reply, request } from './aead-probe.mjs';

const random = seeded('aead');
const pool = Buffer.from(random.bytes(2 ** 19));
let drawn = 0;
/** Quicker than fresh randomness. The stride is a prime, so no two draws start together. */
const draw = (length) => pool.subarray((drawn = (drawn + 8191) % 2 ** 17), drawn + length);

const ones = (length) => Buffer.alloc(length, 0xff);
const range = (count) => [...Array(count).keys()];

const messageOf = (cipher, length, associatedLength) => ({
  cipher,
  key: draw(cipher === 'aes-128-gcm' ? 16 : 32),
  nonce: draw(12),
  associated: draw(associatedLength),
  text: draw(length),
});

export function sealWithNode({ cipher, key, nonce, associated, text }) {
  const node = createCipheriv(cipher, key, nonce, { authTagLength: 16 }).setAAD(associated);
  return Buffer.concat([node.update(text), node.final(), node.getAuthTag()]);
}

const caseOf = (name, message, bytes) => ({
  name: `${message.cipher}, ${message.text.length} bytes: ${name}`,
  sent: request(message),
  expected: reply(message.text.length, bytes),
});

const opening = (message, sealed) => ({
  ...message,
  opening: true,
  text: sealed.subarray(0, -16),
  tag: sealed.subarray(-16),
});

const bothWays = (name, message, sealed) => [
  caseOf(`seal ${name}`, message, sealed),
  caseOf(`open ${name}`, opening(message, sealed), Buffer.concat([message.text, Buffer.of(1)])),
];

const LONG = [1471, 1472, 1473, 1984, 4096, 16383, 65536, 65537, 2 ** 18 + 77];

/** The text and the associated data each take every length up to 1,100, in different orders. */
export const everyLength = (cipher) =>
  [...range(1101), ...LONG].flatMap((length, i) => {
    const message = messageOf(cipher, length, i > 1100 ? length >> 2 : (length * 37) % 1101);
    const sealed = sealWithNode(message);
    const piece = 64 * (1 + (i % 17)) * (i > 1100 ? 5 : 1);
    return [
      ...bothWays('whole', { ...message, inPlace: i % 3 === 0 }, sealed),
      bothWays(`in pieces of ${piece}`, { ...message, piece, inPlace: i % 3 === 1 }, sealed)[i % 2],
    ];
  });

const flipped = (bytes, bit) =>
  Buffer.from(bytes).fill(bytes[bit >> 3] ^ (1 << (bit % 8)), bit >> 3, (bit >> 3) + 1);

/** Every bit of the tag, and bits in each block of the rest. One call leaves zeros behind it. */
export const alterations = () =>
  CIPHERS.flatMap((cipher) => {
    const message = messageOf(cipher, 1100, 300);
    const right = opening(message, sealWithNode(message));
    const refusals = Object.entries({ tag: 1, text: 127, associated: 127, nonce: 5 }).flatMap(
      ([part, stride]) =>
        range(Math.ceil((8 * right[part].length) / stride)).map((i) => {
          const altered = { ...right, [part]: flipped(right[part], i * stride), inPlace: i % 2 };
          return caseOf(`bit ${i * stride} of the ${part}`, altered, Buffer.alloc(1101));
        }),
    );
    const inPieces = { ...right, piece: 128, tag: flipped(right.tag, 127) };
    const unreleased = Buffer.concat([message.text, Buffer.of(0)]);
    return [...refusals, caseOf('a wrong tag after pieces', inPieces, unreleased)];
  });

/**
 * Texts in which the counter carries out of each of its bytes, at each place in the widest batch,
 * and texts that end on the last counter. GCM's then wraps, and must leave the nonce alone.
 */
export const counterLimits = () =>
  CIPHERS.flatMap((cipher) => {
    const isGcm = cipher.endsWith('gcm');
    const [block, first] = isGcm ? [16n, 2n] : [64n, 1n];
    const limits = [8n, 16n, 24n, 31n, 32n].map((bits) => (2n ** bits - first) * block);
    const toTheLast = range(9).map((i) => {
      const textBefore = (limits.at(-1) / 64n - BigInt(3 * i + 1)) * 64n;
      return [textBefore, Number(limits.at(-1) - textBefore)];
    });
    const across = (isGcm ? limits : limits.slice(0, -1)).flatMap((limit) =>
      range(9).map((i) => [(limit / 64n - BigInt(isGcm ? i : 3 * i)) * 64n, isGcm ? 600 : 1700]),
    );
    return [...toTheLast, ...across].flatMap(([textBefore, length]) => {
      const associatedBefore = textBefore * 3n;
      const message = { ...messageOf(cipher, length, 0), associatedBefore, textBefore };
      const sealed = sealFrom(message, associatedBefore, textBefore);
      return bothWays(`after ${textBefore}`, message, sealed);
    });
  });

const power = (x, e) => (e ? (power((x * x) % P, e >> 1n) * (e & 1n ? x : 1n)) % P : 1n);

const savedForm = (sum) => toLittleEndian(sum, 20);

function authentication(key, text, start) {
  const { tag, sum } = poly1305(key, text, start);
  const message = { cipher: 'poly1305', key, text, sum: savedForm(start) };
  return caseOf(
    `r = ${clamped(key)}, from ${start}`,
    message,
    Buffer.concat([tag, savedForm(sum)]),
  );
}

/**
 * Poly1305 sums just below and above p, 2^128, and each boundary between words.
 */
const EDGES = [
  ...range(7).flatMap((i) => [BigInt(i), P - BigInt(i + 1)]),
  ...[32n, 64n, 96n, 128n, 129n].flatMap((bits) => [2n ** bits - 1n, 2n ** bits]),
];

/**
 * The largest and smallest keys and blocks, with starting sums chosen so that each final sum is one
 * of those boundary values.
 */
export function poly1305Carries() {
  const factors = [1n, 2n, 2n ** 28n - 1n, 2n ** 64n - 1n, 2n ** 123n, 2n ** 128n - 1n];
  const keys = [...factors.map((r) => toLittleEndian(r, 16)), draw(16)].flatMap((r) =>
    [ones(16), toLittleEndian(1n, 16)].map((pad) => Buffer.concat([r, pad])),
  );
  const unreduced = range(5).map((i) => P + BigInt(i));
  const solved = keys.flatMap((key) =>
    [0, 1, 2, 3, 64].flatMap((blocks) => {
      const inverse = power(clamped(key), BigInt(blocks) * (P - 2n));
      return [ones(16 * blocks), Buffer.alloc(16 * blocks)].flatMap((text) => {
        const { sum } = poly1305(key, text);
        const starts = EDGES.map((edge) => ((edge + P - sum) * inverse) % P);
        return [...starts, ...unreduced].map((start) => authentication(key, text, start));
      });
    }),
  );
  // The loop that interleaves Poly1305 with ChaCha20's rounds can only be reached through the
  // cipher.
  const heaviest = range(20).flatMap(() => {
    const message = { ...messageOf('chacha20-poly1305', 0, 0), associated: ones(256) };
    message.text = sealWithNode({ ...message, text: ones(4096) }).subarray(0, -16);
    return bothWays('a ciphertext of ones', message, sealWithNode(message));
  });
  return [...solved, ...heaviest, authentication(Buffer.alloc(32), ones(256), P - 1n)];
}

export const modelMessages = () => CIPHERS.map((cipher) => messageOf(cipher, 100, 0));
