/** `toBytes` and `fromBytes`, against FIPS 203's ByteEncode written bit by bit. */
import { createRing } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { thrown, toHex } from '../../support/data.mjs';
import { big, generator, mod } from '../../support/poly/oracle.mjs';
import { NAMED_RINGS } from '../../support/poly/rings.mjs';
import {
  everyRing,
  everyWidth,
  expectEqual,
  inputsOf,
  moduliOf,
  padded,
  rnsRings,
  widthOf,
} from './cases.mjs';

const random = generator('packing');
const modulo = 'x^n+1';

function byteEncode(values, d) {
  const bytes = new Uint8Array(Math.ceil((values.length * d) / 8));
  values.forEach((value, i) => {
    const digits = value.toString(2);
    for (let j = 0, at = i * d; j < digits.length; j++, at++)
      if (digits[digits.length - 1 - j] === '1') bytes[at >> 3] |= 1 << (at % 8);
  });
  return bytes;
}

const encode = (ring, entries) =>
  Buffer.concat(
    moduliOf(ring).map((q, i) =>
      byteEncode(entries.slice(i * ring.n, (i + 1) * ring.n), widthOf(q)),
    ),
  );

function check(ring, a) {
  const moduli = moduliOf(ring);
  const entries = padded(a, ring.n * moduli.length).map((value, i) =>
    mod(value, moduli[Math.floor(i / ring.n)]),
  );
  const bytes = encode(ring, entries);
  expect(toHex(ring.toBytes(a)), `n = ${ring.n}, q = ${moduli}`).toBe(toHex(bytes));
  expectEqual(ring.fromBytes(bytes), entries, ring);
}

test('packs every kind of input', () => {
  for (const ring of everyRing(5)) for (const a of inputsOf(ring)) check(ring, a);
});

test('packs each width of q, the named rings and RNS rings', () => {
  const named = Object.values(NAMED_RINGS).map(createRing);
  for (const ring of [...everyWidth(), ...named, ...rnsRings(1), ...rnsRings(67)])
    check(ring, random(BigUint64Array, ring.n * moduliOf(ring).length));
});

test('is ByteEncode and ByteDecode for each d, over every value', () => {
  for (let d = 1; d <= 12; d++) {
    const ring = createRing({ n: 256, q: d < 12 ? 2 ** d : 3329, modulo });
    for (let start = 0; start < ring.q; start += ring.n)
      check(
        ring,
        Uint16Array.from({ length: ring.n }, (_, i) => start + i),
      );
  }
});

test('packs the longest ring', () => {
  const ring = createRing({ n: 2 ** 20, q: 2 ** 31, modulo });
  const bytes = random(Uint8Array, (31 * ring.n) / 8);
  const a = ring.fromBytes(bytes);
  expect(byteEncode([...a.subarray(-8)], 31)).toEqual(bytes.subarray(-31));
  expect(Buffer.compare(ring.toBytes(a), bytes)).toBe(0);
});

/** It must also leave `out` as it was. */
function expectRefused(ring, bytes) {
  const out = ring.sample('uniform');
  const before = out.join();
  expect(thrown(() => ring.fromBytes(bytes, out)).code).toBe('INVALID_PARAMETER');
  expect(out.join()).toBe(before);
}

test('refuses a coefficient of q or more, for each width and each prime', () => {
  let turn = 0;
  for (const ring of [...everyWidth(), ...rnsRings(5)]) {
    for (const [i, q] of moduliOf(ring).entries()) {
      const most = 2n ** BigInt(widthOf(q)) - 1n;
      const entries = padded([], ring.n * moduliOf(ring).length);
      const bytesWith = (value) =>
        encode(ring, entries.with(i * ring.n + (turn++ % ring.n), value));
      expect(big(ring.fromBytes(bytesWith(q - 1n)))).toContain(q - 1n);
      if (q <= most) for (const value of [q, most]) expectRefused(ring, bytesWith(value));
    }
  }
});

test.for([3329, 2n ** 64n - 59n])('refuses q in each place, q = %s', (q) => {
  const ring = createRing({ n: 65, q, modulo });
  for (let i = 0; i < ring.n; i++) expectRefused(ring, encode(ring, padded([], ring.n).with(i, q)));
});

test('refuses each padding bit, after each prime', () => {
  const rings = [2, 8, 3329, 2n ** 33n].map((q) => createRing({ n: 3, q, modulo }));
  for (const ring of [...rings, ...rnsRings(3)]) {
    const zeros = encode(ring, padded([], ring.n * moduliOf(ring).length));
    let at = 0;
    for (const q of moduliOf(ring))
      for (at += ring.n * widthOf(q); at % 8; at++)
        expectRefused(ring, Uint8Array.from(zeros).with(at >> 3, 1 << (at % 8)));
  }
});

test('takes any bytes of the right length, gives its own buffer, and works with map', () => {
  const ring = createRing({ n: 3, q: 17, modulo });
  const [bytes] = [[1, 2, 16]].map(ring.toBytes);
  expect(new Uint8Array(bytes.buffer)).toEqual(Uint8Array.of(0x41, 0x40));
  const forms = [bytes, bytes.buffer, new DataView(bytes.buffer)];
  expect(forms.map(ring.fromBytes)).toEqual(forms.map(() => Uint32Array.of(1, 2, 16)));
  for (const length of [0, 1, 3])
    expect(thrown(() => ring.fromBytes(new Uint8Array(length))).code).toBe('INVALID_LENGTH');
  for (const other of [[0x41, 0x40], '4140', new Uint16Array(1)])
    expect(thrown(() => ring.fromBytes(other)).code).toBe('INVALID_TYPE');
});

test('unpacks into an out that holds the bytes', () => {
  for (const ring of [createRing({ n: 200, q: 3329, modulo }), rnsRings(40)[2]]) {
    const a = ring.sample('uniform');
    const [out, bytes] = [a.slice(), ring.toBytes(a)];
    const inside = new Uint8Array(out.buffer, 1, bytes.length);
    inside.set(bytes);
    expect(ring.fromBytes(inside, out)).toBe(out);
    expect(out).toEqual(a);
  }
});
