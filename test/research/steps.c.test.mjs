/** The inner steps of both schemes, on each target: the cases that no seed or message reaches. */
import { createHash } from 'node:crypto';
import { beforeEach, describe, expect, test } from 'vitest';
import { fromHex, seeded, toHex } from '../../support/data.mjs';
import { need, vectors } from '../../support/needs.mjs';
import { concat, fromFields, list, mod, toFields } from './model.mjs';
import * as newhope from './newhope-model.mjs';
import * as nttru from './nttru-model.mjs';
import { PROBES } from '../../support/research/probe.mjs';

const STEPS =
  'aes sha512 short nttruNtt nttruKeys invertible decrypt uniform noise ntt shared helpRec rec'.split(
    ' ',
  );

const bytesOf = (Type, values) => new Uint8Array(Type.from(values).buffer);
const words = (values) => bytesOf(Int32Array, values);
const residues = (Type, bytes, q) => [...new Type(bytes.buffer)].map((x) => mod(x, q));
const sha512 = (bytes) => new Uint8Array(createHash('sha512').update(bytes).digest());

describe.for(Object.keys(PROBES))('%s', (target) => {
  let built, run;
  beforeEach(async (context) => {
    built ??= PROBES[target]('test/research/steps.c');
    const probe = need(context, await built, `a toolchain and CPU for ${target}`);
    run = (step, ...parts) => probe(STEPS.indexOf(step), concat(...parts)).output;
  });

  test('AES-256-CTR and SHA-512 agree with node:crypto', () => {
    const random = seeded('symmetric');
    for (const key of [new Uint8Array(32), ...list(4, () => random.bytes(32))]) {
      expect(run('aes', key)).toEqual(nttru.stream(key, 4096 + 128));
    }
    for (const length of [0, 1, 111, 112, 127, 128, 192, 239, 240, 1000]) {
      const message = random.bytes(length);
      expect(run('sha512', message)).toEqual(sha512(message));
    }
  });

  describe('NTTRU', () => {
    const { N, Q } = nttru;
    const transform = (p) => {
      const inWireOrder = residues(Int16Array, run('nttruNtt', bytesOf(Int16Array, p)), Q);
      const values = [];
      inWireOrder.forEach((value, at) => (values[nttru.valueAt(at)] = value));
      return values;
    };

    test('the sampler, for every byte', () => {
      const bytes = Uint8Array.from(list(384, (i) => i));
      expect([...new Int16Array(run('short', bytes).buffer)]).toEqual(nttru.short(bytes));
    });

    test('keys satisfy h * f = g, at the extremes of f and g too', () => {
      const constant = (byte) => new Uint8Array(768).fill(byte);
      for (const stream of [seeded('keys').bytes(768), ...[0x00, 0x11, 0x55, 0x15].map(constant)]) {
        const [f, g] = nttru.secrets(stream).map(nttru.ntt);
        const keys = run('nttruKeys', stream);
        expect(keys.slice(0, 1248)).toEqual(nttru.pack(f));
        expect(nttru.multiply(nttru.unpack(keys.slice(1248)), f)).toEqual(
          g.map((x) => (4088 * x) % Q),
        );
      }
    });

    test('decryption centres and reduces every residue', () => {
      const one = nttru.pack(list(N, (i) => Number(i % 3 === 0)));
      for (let first = 0; first < Q; first += N) {
        const a = list(N, (i) => (first + i) % Q);
        const m = a.map((x) => mod((x >= 3840 ? x - Q : x) + 1, 3) - 1);
        expect(run('decrypt', nttru.pack(nttru.ntt(a)), one)).toEqual(nttru.packMessage(m));
      }
    });

    test("the authors' intermediate values", (context) => {
      const c = vectors(context, 'nttru/intermediates.json');
      const keys = run('nttruKeys', fromHex(c.keygen_stream));
      expect(keys).toEqual(concat(nttru.pack(c.f_hat), nttru.pack(c.h_hat_times_4088)));
      for (const name of ['f', 'g', 'm', 'r']) expect(transform(c[name])).toEqual(c[`${name}_hat`]);
      const message = run('decrypt', nttru.pack(c.c_hat), nttru.pack(c.f_hat));
      expect(toHex(message)).toBe(c.m_packed);
      expect(toHex(run('sha512', message))).toBe(c.digest);
    });

    test('a rejected ciphertext decrypts to the message that the reference finds', (context) => {
      const { cases } = vectors(context, 'nttru/kat.json');
      const rejected = vectors(context, 'nttru/edge.json').decaps.filter((c) => !c.accept);
      expect(rejected).toHaveLength(14);
      for (const c of rejected) {
        const f = fromHex(cases[c.key_id].secret_key).subarray(0, 1248);
        const key = sha512(run('decrypt', fromHex(c.ciphertext), f)).subarray(0, 32);
        expect(toHex(key.map((byte) => byte & 0xfe)), c.note).toBe(c.reference_key_buffer);
      }
    });

    test('each of the 256 residues of f is tested for zero', () => {
      const invertible = seeded('invertible').bytes(384);
      for (let first = 0; first < 256; first += 32) {
        const singular = list(32, (i) => nttru.singularAt(first + i));
        expect([...run('invertible', ...singular, invertible)]).toEqual([...list(32, () => 0), 1]);
      }
    });

    test("the authors' singular values of f are refused", (context) => {
      const cases = vectors(context, 'nttru/edge.json').not_invertible;
      expect(cases).toHaveLength(4);
      for (const c of cases) expect(run('nttruKeys', fromHex(c.keygen_stream))).toHaveLength(0);
    });
  });

  describe('NewHope', () => {
    const { N, Q } = newhope;
    const reversed = (values) => list(N, (i) => values[newhope.reverseBits(i)]);
    const noise = (seed, nonce) => [...new Int32Array(run('noise', seed, [nonce]).buffer)];
    const thirds = (bytes) => residues(Int32Array, bytes, Q).map((x) => (8193 * x) % Q);
    const shared = (peer, s) => {
      const v = run('shared', words(s.map((x) => (3 * x) % Q)), bytesOf(Int16Array, peer));
      return [...new Int32Array(v.buffer)];
    };

    test('HelpRec and Rec, for every coefficient with each dither bit', () => {
      const random = seeded('reconciliation');
      const seed = random.bytes(32);
      const dither = newhope.dither(seed);
      const next = [0, 0];
      while (Math.min(...next) < Q) {
        // Steps of 1237 visit every residue, and keep a bit's four coefficients unrelated.
        const v = list(N, (i) => (1237 * next[dither[i % 256]]++) % Q);
        expect(toFields(run('helpRec', words(v), seed), 2)).toEqual(newhope.helpRec(v, dither));
        const hints = random.bytes(256);
        expect(run('rec', words(v), hints)).toEqual(newhope.rec(v, toFields(hints, 2)));
      }
    });

    test("the authors' values at the edges of reconciliation", (context) => {
      const edge = vectors(context, 'newhope/edge.json');
      expect([edge.help_rec.length, edge.rec.length]).toEqual([2, 1]);
      for (const c of edge.help_rec) {
        expect(toFields(run('helpRec', words(c.v), fromHex(c.noise_seed)), 2)).toEqual(c.hint);
      }
      for (const c of [...edge.help_rec, ...edge.rec]) {
        expect(toHex(run('rec', words(c.v), fromFields(c.hint, 2))), c.note).toBe(c.raw_key);
      }
    });

    test("the authors' intermediate values", (context) => {
      const c = vectors(context, 'newhope/intermediates.json');
      const seeds = vectors(context, 'newhope/kat.json').cases[c.id];
      for (const noisesBeside of [0, 1, 4]) {
        const a = run('uniform', fromHex(c.seed), [noisesBeside]);
        expect(residues(Int32Array, a, Q)).toEqual(c.a_hat);
      }
      for (const party of ['alice', 'bob']) {
        for (const [nonce, name] of ['s', 'e'].entries()) {
          const p = noise(fromHex(seeds[`${party}_noise_seed`]), nonce);
          expect(reversed(p)).toEqual(c[`${party}_${name}_samples`]);
          expect(thirds(run('ntt', words(p)))).toEqual(c[`${party}_${name}_hat`]);
        }
        expect(toHex(run('rec', words(c[`${party}_v`]), fromFields(c.hint, 2)))).toBe(c.raw_key);
      }
      const bobSeed = fromHex(seeds.bob_noise_seed);
      const e = reversed(noise(bobSeed, 2));
      expect(e).toEqual(c.bob_e2_samples);
      expect(shared(c.b_hat, c.bob_s_hat).map((x, i) => mod(x + e[i], Q))).toEqual(c.bob_v);
      expect(shared(c.u_hat, c.alice_s_hat)).toEqual(c.alice_v);
      expect(toFields(run('helpRec', words(c.bob_v), bobSeed), 2)).toEqual(c.hint);
    });
  });
});
