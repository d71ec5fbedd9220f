/** `sample`, against node:crypto's ChaCha20 and the samples that users may have stored. */
import { createCipheriv, createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRing, createRnsRing } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { fromHex, thrown } from '../../support/data.mjs';
import { generator, resultType } from '../../support/poly/oracle.mjs';
import { NAMED_RINGS } from '../../support/poly/rings.mjs';
import { everyWidth, expectEqual, moduliOf, residuesIn, rnsRings, widthOf } from './cases.mjs';

const random = generator('sample');
const modulo = 'x^n+1';
const KINDS = ['uniform', 'ternary', { binomial: 2 }, { binomial: 21 }];

/** Returns a function that gives the next bytes of the key stream. */
function keyStream(distribution, { seed, nonce }) {
  // OpenSSL's IV is the block counter, then the nonce.
  const iv = Buffer.alloc(16);
  iv[4] = distribution.binomial ? 2 : ['uniform', 'ternary'].indexOf(distribution);
  iv[5] = distribution.binomial ?? 0;
  iv.writeBigUInt64LE(BigInt(nonce), 8);
  const cipher = createCipheriv('chacha20', seed, iv);
  return (length) => cipher.update(Buffer.alloc(length));
}

function uniform(next, n, q) {
  const [bits, kept] = [widthOf(q), []];
  const size = Math.ceil(bits / 8);
  while (kept.length < n) {
    const count = n - kept.length;
    const bytes = Buffer.concat([next(count * size), Buffer.alloc(8)]);
    for (let i = 0; i < count; i++) {
      const candidate = BigInt.asUintN(bits, bytes.readBigUInt64LE(i * size));
      if (candidate < q) kept.push(candidate);
    }
  }
  return kept;
}

function ternary(next, n) {
  const bytes = next(4 * n);
  return Array.from(
    { length: n },
    (_, i) => Math.floor((3 * bytes.readUInt32LE(4 * i)) / 2 ** 32) - 1,
  );
}

function binomial(next, n, eta) {
  const [bytes, sums] = [next(Math.ceil((n * eta) / 4)), new Array(n).fill(0)];
  const bit = (i) => (bytes[i >> 3] >> (i % 8)) & 1;
  for (let i = 0; i < n; i++)
    for (let j = 0; j < eta; j++) sums[i] += bit(2 * i * eta + j) - bit(2 * i * eta + eta + j);
  return sums;
}

function expected(ring, distribution, options) {
  const [next, eta] = [keyStream(distribution, options), distribution.binomial];
  if (distribution === 'uniform') return moduliOf(ring).flatMap((q) => uniform(next, ring.n, q));
  return residuesIn(ring, eta ? binomial(next, ring.n, eta) : ternary(next, ring.n));
}

function check(ring, distribution, nonce = random(Uint32Array, 1)[0]) {
  const options = { seed: random(Uint8Array, 32), nonce };
  expectEqual(ring.sample(distribution, options), expected(ring, distribution, options), ring);
}

test('reads the key stream as documented, for each width of q', () => {
  let turn = 0;
  for (const ring of everyWidth())
    for (const kind of ['uniform', turn++ % 3 ? { binomial: 1 + (turn % 32) } : 'ternary'])
      check(ring, kind);
});

test('takes every eta, past the first chunk of the stream', () => {
  const ring = createRing({ n: 579, q: 67, modulo });
  for (let eta = 1; eta <= 32; eta++) check(ring, { binomial: eta });
});

test('works in the named rings, and at each side of a chunk', () => {
  const others = [1, 511, 512, 513].flatMap((n) =>
    [2, 2n ** 63n + 1n].map((q) => ({ n, q, modulo })),
  );
  for (const ring of [...Object.values(NAMED_RINGS), ...others].map(createRing))
    for (const kind of KINDS.slice(0, 3)) check(ring, kind);
});

test('fills the primes of an RNS ring from one stream', () => {
  for (const ring of [...rnsRings(1), ...rnsRings(530)])
    for (const kind of KINDS) check(ring, kind);
});

test('counts blocks past 2^16, in the longest ring', () => {
  const options = { seed: random(Uint8Array, 32), nonce: 1 };
  const { buffer } = createRing({ n: 2 ** 20, q: 2n ** 40n, modulo }).sample('uniform', options);
  const stream = keyStream('uniform', options)(5 * 2 ** 20);
  expect(Buffer.from(buffer).subarray(-8, -3)).toEqual(stream.subarray(-5));
});

test.for([0, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1])('takes the nonce %i', (nonce) =>
  check(createRing({ n: 8, q: 2 ** 32, modulo }), 'uniform', nonce),
);

test('gives the stored samples', () => {
  const stored = JSON.parse(readFileSync(new URL('samples-0.3.0.json', import.meta.url)));
  for (const { n, q, moduli, distribution, nonce, first, sha256 } of stored.samples) {
    const ring = moduli
      ? createRnsRing({ n, moduli: moduli.map(BigInt), modulo })
      : createRing({ n, q: typeof q === 'string' ? BigInt(q) : q, modulo });
    const sample = ring.sample(distribution, { seed: fromHex(stored.seed), nonce });
    expect(sample.slice(0, 2).join()).toBe(first);
    expect(createHash('sha256').update(ring.toBytes(sample)).digest('hex')).toBe(sha256);
  }
  expect(stored.samples.length).toBeGreaterThan(0);
});

test('with no seed, each sample is fresh and has its distribution', () => {
  const ring = createRing({ n: 4096, q: 12289, modulo });
  const variances = [ring.q ** 2 / 12, 2 / 3, 1, 10.5];
  for (const [i, kind] of KINDS.entries()) {
    const [a, b] = [ring.sample(kind), ring.sample(kind, {})];
    expect(a.join()).not.toBe(b.join());
    const variance = ring.center(a).reduce((sum, value) => sum + value ** 2, 0) / ring.n;
    // That is at least nine standard errors.
    expect(Math.abs(variance / variances[i] - 1)).toBeLessThan(0.2);
  }
});

test('fills and returns an out, even one that holds the seed', () => {
  for (const ring of [createRing({ n: 600, q: 3329, modulo }), rnsRings(8)[1]]) {
    for (const kind of KINDS) {
      const out = random(resultType(ring.q ?? 1n), ring.n * moduliOf(ring).length);
      const options = { seed: new DataView(out.buffer, 0, 32), nonce: 7 };
      const fresh = ring.sample(kind, options);
      expect(ring.sample(kind, options, out)).toBe(out);
      expect(out).toEqual(fresh);
    }
  }
});

const seed = new Uint8Array(32);
test.for([
  ['INVALID_PARAMETER'],
  ['INVALID_PARAMETER', 'gaussian'],
  ['INVALID_PARAMETER', 'binomial'],
  ['INVALID_PARAMETER', { binomial: 0 }],
  ['INVALID_PARAMETER', { binomial: 2, seed, nonce: 0 }],
  ['LIMIT_EXCEEDED', { binomial: 33 }],
  ['INVALID_TYPE', 'uniform', seed],
  ['INVALID_TYPE', 'uniform', 42],
  ['INVALID_TYPE', 'uniform', new Uint32Array(4)],
  ['INVALID_PARAMETER', 'uniform', { seed }],
  ['INVALID_PARAMETER', 'uniform', { nonce: 0 }],
  ['INVALID_PARAMETER', 'uniform', { seed: undefined, nonce: undefined }],
  ['INVALID_PARAMETER', 'uniform', { key: seed }],
  ['INVALID_PARAMETER', 'uniform', { seed, nonce: -1 }],
  ['INVALID_PARAMETER', 'uniform', { seed, nonce: 0.5 }],
  ['LIMIT_EXCEEDED', 'uniform', { seed, nonce: 2 ** 53 }],
  ['INVALID_TYPE', 'uniform', { seed: 'ab'.repeat(16), nonce: 0 }],
  ['INVALID_LENGTH', 'uniform', { seed: new Uint8Array(33), nonce: 0 }],
  ['INVALID_TYPE', 'uniform', undefined, seed],
  ['INVALID_LENGTH', 'uniform', undefined, new Uint32Array(5)],
])('refuses with %s, %#', ([code, ...args]) => {
  expect(thrown(() => createRing({ n: 4, q: 17, modulo }).sample(...args)).code).toBe(code);
});
