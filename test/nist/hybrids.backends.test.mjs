import { ml_kem768_p256, ml_kem1024_p384 } from '@noble/post-quantum/hybrid.js';
import { mlkem768p256, mlkem1024p384, xwing } from 'ringkex';
import { encapsulateWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { CURVES, mod } from '../../tools/tables/nist-curves.mjs';
import { LAYOUTS } from '../../tools/tables/nist-layouts.mjs';
import { power } from '../../support/poly/oracle.mjs';
import { fromHex, seeded, toHex } from '../../support/data.mjs';
import { join, pairFor, refuses } from '../lib/keys.mjs';
import { vectors } from '../../support/needs.mjs';
import { combDoublings, windowDoublings } from './exceptions.mjs';
import { bytesOf } from './numbers.mjs';

/** Points whose y is so small that y + p fits in a coordinate. */
const SMALL_Y = {
  256: { x: 0xd7325d7646cd60d80a92738ceb345f844cffaf35841022cab176f692de8de1d7n, y: 5n },
  384: {
    x: 0x2261b2bf605c22f2f3aef6338719b2c486388ad5240719a5257315969ef01ba27f0a104c89704773a81fdabee6ab5c78n,
    y: 1n,
  },
};

describe.for([
  { kem: mlkem768p256, noble: ml_kem768_p256, curve: CURVES.p256, candidates: 4 },
  { kem: mlkem1024p384, noble: ml_kem1024_p384, curve: CURVES.p384, candidates: 1 },
])('$kem.name', ({ kem, noble, curve, candidates }) => {
  const { p, n, b, G } = curve;
  const random = seeded(kem.name);
  const { publicKey, privateKey } = pairFor(kem);
  const coins = random.bytes(noble.lengths.msgRand);
  const { ciphertext } = encapsulateWith(kem, publicKey, coins);
  const encode = (tag, ...coordinates) =>
    join([tag], ...coordinates.map((value) => bytesOf(curve, value)));
  const withPoint = (bytes, point) => join(bytes.subarray(0, -point.length), point);

  function expectAsNoble(key, randomness) {
    const theirs = noble.encapsulate(key, randomness);
    expect(encapsulateWith(kem, key, randomness)).toEqual({
      ciphertext: theirs.cipherText,
      sharedSecret: theirs.sharedSecret,
    });
  }

  test("passes the draft's vectors", (context) => {
    const cases = vectors(context, `hybrid/${kem.name}.json`);
    expect(cases).toHaveLength(10);
    for (const { seed, pk, randomness, ct, ss } of cases) {
      const key = kem.importPrivateKey(fromHex(seed));
      expect([key.toBytes(), key.publicKey.toBytes()].map(toHex)).toEqual([seed, pk]);
      for (const recipient of [kem.importPublicKey(fromHex(pk)), fromHex(pk)]) {
        const sent = encapsulateWith(kem, recipient, fromHex(randomness));
        expect([sent.ciphertext, sent.sharedSecret].map(toHex)).toEqual([ct, ss]);
      }
      expect(toHex(kem.decapsulate(key, fromHex(ct)))).toBe(ss);
    }
  });

  /** On both curves b is a square, so x = 0 gives a point, and x = p is its unreduced twin. */
  const rootOfB = power(b, (p + 1n) / 4n, p);

  test('takes the point whose x is zero', () => {
    expect(mod(rootOfB * rootOfB, p)).toBe(b);
    const point = encode(4, 0n, rootOfB);
    expectAsNoble(withPoint(publicKey.toBytes(), point), coins);
    const received = withPoint(ciphertext, point);
    expect(kem.decapsulate(privateKey, received)).toEqual(
      noble.decapsulate(received, privateKey.toBytes()),
    );
  });

  test.for([
    ['off the curve', encode(4, G[0], G[1] + 1n)],
    ['with its coordinates exchanged', encode(4, G[1], G[0])],
    ['at infinity', encode(0, 0n, 0n)],
    ['of zeros', encode(4, 0n, 0n)],
    ['of (0, 1)', encode(4, 0n, 1n)],
    ...[2, 3].map((tag) => [`compressed with ${tag}, and padded`, encode(tag, G[0], 0n)]),
    ...[0, 2, 3, 5, 6, 7, 0x84].map((tag) => [`on the curve, tagged ${tag}`, encode(tag, ...G)]),
    ['with an unreduced x', encode(4, p, rootOfB)],
    ['with an unreduced y', encode(4, SMALL_Y[curve.bits].x, SMALL_Y[curve.bits].y + p)],
    ['of all ones', encode(4, ...G.map(() => 2n ** BigInt(curve.bits) - 1n))],
  ])('refuses a point %s', ([, point]) => {
    const key = withPoint(publicKey.toBytes(), point);
    refuses(() => kem.importPublicKey(key), 'INVALID_KEY', /uncompressed point/);
    refuses(() => kem.encapsulate(key), 'INVALID_KEY', /uncompressed point/);
    refuses(() => kem.decapsulate(privateKey, withPoint(ciphertext, point)), 'INVALID_CIPHERTEXT');
  });

  test('takes the point whose y is small', () => {
    const { x, y } = SMALL_Y[curve.bits];
    expectAsNoble(withPoint(publicKey.toBytes(), encode(4, x, y)), coins);
  });

  test('refuses a compressed key, an unreduced ML-KEM key, and a key of another hybrid', () => {
    const bytes = publicKey.toBytes();
    refuses(() => kem.importPublicKey(bytes.subarray(0, -curve.bits / 8)), 'INVALID_LENGTH');
    for (const use of [kem.importPublicKey, kem.encapsulate]) {
      refuses(() => use(bytes.slice().fill(0xff, 0, 2)), 'INVALID_KEY', /3329/);
    }
    refuses(() => kem.encapsulate(pairFor(xwing).publicKey), 'WRONG_ALGORITHM');
  });

  const randomnessOf = (scalars) =>
    join(coins.subarray(0, 32), ...scalars.map((scalar) => bytesOf(curve, scalar)));
  const OUT_OF_RANGE = [0n, n, n + 1n, 2n ** BigInt(curve.bits) - 1n];

  test('takes the first candidate that is from 1 to n - 1', () => {
    for (let skipped = 0; skipped < candidates; skipped++) {
      for (const scalar of [1n, n - 1n]) {
        const scalars = [...OUT_OF_RANGE.slice(0, skipped), scalar, 7n, n, 9n];
        expectAsNoble(publicKey.toBytes(), randomnessOf(scalars.slice(0, candidates)));
      }
    }
  });

  test('takes the scalars whose last addition is a doubling', () => {
    const combs = LAYOUTS[`p${curve.bits}`].flatMap((layout) => combDoublings(curve, layout));
    const scalars = [...new Set([...windowDoublings(curve), ...combs])].filter((k) => k < n);
    expect(scalars).not.toEqual([]);
    for (const scalar of scalars) {
      expectAsNoble(publicKey.toBytes(), randomnessOf(Array(candidates).fill(scalar)));
    }
  });

  test('refuses randomness that has no such candidate', () => {
    for (const scalar of OUT_OF_RANGE) {
      const randomness = randomnessOf(Array(candidates).fill(scalar));
      refuses(() => encapsulateWith(kem, publicKey, randomness), 'INVALID_PARAMETER', /scalar/);
    }
  });
});
