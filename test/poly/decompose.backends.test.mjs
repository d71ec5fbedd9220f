/** `decompose`, against BigInt arithmetic. */
import { createRing } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { thrown } from '../../support/data.mjs';
import { asResult, centred, generator, mod } from '../../support/poly/oracle.mjs';
import { NAMED_RINGS } from '../../support/poly/rings.mjs';
import {
  edgesOf,
  everyRing,
  everyWidth,
  expectEqual,
  inputsOf,
  padded,
  widthOf,
} from './cases.mjs';

const random = generator('decompose');
const modulo = 'x^n+1';
const droppedOf = (q, { bits, levels }) => BigInt(Math.max(0, widthOf(q) - bits * levels));

/** The definition, with each carry taken in turn. */
function digitsOf(value, q, options) {
  const [base, dropped] = [2n ** BigInt(options.bits), droppedOf(q, options)];
  let rest = (centred(value, q) + 2n ** dropped / 2n) >> dropped;
  const digits = [];
  while (digits.length < options.levels - 1) {
    digits.push(centred(rest, base));
    rest = (rest - digits.at(-1)) / base;
  }
  return [...digits, rest];
}

function check(ring, a, options) {
  const expected = padded(a, ring.n).flatMap((value) => digitsOf(value, ring.q, options));
  const levels = ring.decompose(a, options);
  const actual = Array.from(levels[0]).flatMap((_, j) => levels.map((level) => level[j]));
  expectEqual(actual, expected, { ...ring, modulo: JSON.stringify(options) });
}

test('takes every kind of input', () => {
  for (const ring of everyRing(5)) {
    for (const [i, a] of inputsOf(ring).entries()) {
      const bits = [7, 30, 16, 11][i % 4];
      check(ring, a, { bits, levels: 1 + (i % Math.ceil(widthOf(ring.q) / bits)) });
    }
  }
});

/** Each side of the rounding and of each digit's carry, for both signs, and the ends of the range. */
function carryEdges(q, { bits, levels }) {
  const dropped = droppedOf(q, { bits, levels });
  const edges = edgesOf(BigInt(q));
  for (let level = 0, halves = 0n; level < levels; level++) {
    const place = 2n ** (dropped + BigInt(bits * level));
    halves += place / 2n;
    edges.push(place - halves, place - halves - 1n, -halves, -halves - 1n);
  }
  return edges.map((value) => mod(value, q));
}

test('rounds and carries at each edge, for each width of q and of digit', () => {
  let turn = 0;
  for (const { q } of everyWidth()) {
    const bits = 2 + (turn++ % 29);
    const most = Math.ceil(widthOf(q) / bits);
    for (const levels of new Set([1, Math.max(1, most - 1), most])) {
      const edges = carryEdges(q, { bits, levels });
      check(createRing({ n: edges.length, q, modulo }), asResult(edges, q), { bits, levels });
    }
  }
});

test.for([2, 3, 16, 17, 255, 256n, 257n])('is right for every input and option, q = %s', (q) => {
  const ring = createRing({ n: Number(q), q, modulo });
  const all = Uint16Array.from({ length: ring.n }, (_, i) => i);
  for (const bits of [2, 3, 4, 5, 8, 9, 30])
    for (let levels = 1; bits * (levels - 1) < widthOf(q); levels++)
      check(ring, all, { bits, levels });
});

test('works in the named rings, and with the most levels', () => {
  for (const ring of Object.values(NAMED_RINGS).map(createRing))
    check(ring, random(BigUint64Array, ring.n), { bits: 5, levels: 2 });
  for (const [q, levels] of [
    [2 ** 32, 16],
    [2n ** 64n, 32],
  ]) {
    const edges = carryEdges(q, { bits: 2, levels });
    check(createRing({ n: edges.length, q, modulo }), asResult(edges, q), { bits: 2, levels });
  }
});

const ring = createRing({ n: 32, q: 2 ** 32, modulo });
const options = { bits: 7, levels: 3 };
const arrays = (count, n = ring.n) => Array.from({ length: count }, () => new Int32Array(n));

test('gives arrays that own their buffers, and a last digit of up to B/2', () => {
  const digits = ring.decompose([2 ** 31 - 1], options);
  expect(digits.map((level) => level.buffer.byteLength)).toEqual([128, 128, 128]);
  expect(digits.map(([digit]) => digit)).toEqual([0, 0, 64]);
});

test('fills and returns out, wherever that overlaps the input', () => {
  const a = random(Int32Array, ring.n);
  for (const start of [0, 1, 32, 63, 64, 96]) {
    const memory = new Int32Array(4 * ring.n);
    const out = [0, 32, 64].map((at) => memory.subarray(at, at + ring.n));
    memory.set(a, start);
    expect(ring.decompose(memory.subarray(start, start + ring.n), options, out)).toBe(out);
    expect(out).toEqual(ring.decompose(a, options));
  }
});

test.for([
  ['INVALID_TYPE', undefined],
  ['INVALID_TYPE', 7],
  ['INVALID_PARAMETER', { bits: 7 }],
  ['INVALID_PARAMETER', { bits: 1, levels: 1 }],
  ['INVALID_PARAMETER', { bits: 7, levels: 0 }],
  ['INVALID_PARAMETER', { ...options, base: 128 }],
  ['LIMIT_EXCEEDED', { bits: 31, levels: 1 }],
  ['LIMIT_EXCEEDED', { bits: 8, levels: 5 }],
  ['INVALID_TYPE', options, new Int32Array(96)],
  ['INVALID_TYPE', options, [...arrays(2), new Uint32Array(32)]],
  ['INVALID_LENGTH', options, arrays(2)],
  ['INVALID_LENGTH', options, arrays(3, 31)],
  ['INVALID_PARAMETER', options, new Array(3).fill(new Int32Array(32))],
])('refuses with %s, %#', ([code, given, out]) => {
  expect(thrown(() => ring.decompose([1], given, out)).code).toBe(code);
});
