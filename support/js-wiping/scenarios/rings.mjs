import { cutShort, withEachFailure } from '../host.mjs';
import { dispose } from './kems.mjs';

const modulo = 'x^n+1';

export function* ringScenarios({ backend, convolve, createRing, createRnsRing, findNttPrimes }) {
  const words = ({ secret }, n) => new Uint32Array(secret(4 * n).buffer);
  const wideWords = ({ secret }, n) => new BigUint64Array(secret(8 * n).buffer);

  const RINGS = {
    'an NTT ring': [createRing({ n: 64, q: 998244353, modulo }), words, 64],
    'a ring whose n is no power of two': [createRing({ n: 48, q: 12289, modulo }), words, 48],
    'an RNS ring': [
      createRnsRing({ n: 16, moduli: findNttPrimes({ bits: 50, n: 16, count: 2 }), modulo }),
      wideWords,
      32,
    ],
  };
  for (const [name, [ring, element, length]] of Object.entries(RINGS)) {
    yield [
      `arithmetic in ${name}`,
      async (tools) => {
        const [a, b] = [element(tools, length), element(tools, length)];
        const prepared = ring.prepare(a);
        for (const call of [
          () => ring.multiply(a, b),
          () => ring.dot([a, prepared], [b, b]),
          () => ring.add(a, b),
          () => ring.ntt(a),
          () => ring.intt(a),
          () => ring.pointwise(a, b),
          () => ring.scale(a, 3),
          () => ring.automorphism(a, 5),
          () => ring.shift(a, 5),
          () => ring.rescale(a, ring),
          () => ring.sample('ternary'),
          () => ring.toBytes(a),
          () => ring.convert(a, ring),
        ]) {
          await withEachFailure(() => tools.receive(call()));
        }
        await withEachFailure(() => ring.prepare(b)[dispose]());
        await withEachFailure(() => {
          const reused = ring.prepare(a);
          try {
            ring.prepare(b, reused);
          } finally {
            reused.destroy();
          }
        });
        prepared.destroy();
      },
    ];
  }

  yield [
    'an RNS result that overlaps its input',
    async (tools) => {
      const [ring, , length] = RINGS['an RNS ring'];
      const both = wideWords(tools, length + 1);
      const [a, out] = [both.subarray(0, length), both.subarray(1)];
      await withEachFailure(() => ring.multiply(a, a, out));
    },
  ];

  yield [
    'fromBytes',
    async (tools) => {
      const [ring, element, length] = RINGS['an RNS ring'];
      const a = element(tools, length);
      const bytes = ring.toBytes(a);
      await withEachFailure(() => tools.receive(ring.fromBytes(bytes)));
      await withEachFailure(() => ring.fromBytes(bytes, a));
      tools.receive(bytes);
    },
  ];

  yield [
    'decompose',
    async (tools) => {
      const [ring, element, length] = RINGS['an NTT ring'];
      const [a, digits] = [element(tools, 2 * length), { bits: 10, levels: 2 }];
      const halves = [0, 1].map((i) => new Int32Array(a.buffer, 4 * length * i, length));
      await withEachFailure(() => ring.decompose(halves[0], digits).forEach(tools.receive));
      await withEachFailure(() => ring.decompose(halves[0], digits, halves));
    },
  ];

  yield [
    'a sum that overlaps its input',
    async (tools) => {
      const [ring, , length] = RINGS['an NTT ring'];
      const both = words(tools, length + 1);
      await withEachFailure(() => ring.add(both.subarray(0, length), [1], both.subarray(1)));
    },
  ];

  yield [
    'inverse',
    async (tools) => {
      // With primes so large, every secret that the scenario draws has one.
      for (const [ring, element, length] of [RINGS['an NTT ring'], RINGS['an RNS ring']]) {
        const a = element(tools, length);
        await withEachFailure(() => tools.receive(ring.inverse(a)));
        await withEachFailure(() => ring.inverse(a, a));
      }
    },
  ];

  yield [
    'a sum that takes several calls',
    (tools) => {
      const ring = createRing({ n: 2, q: 998244353, modulo });
      const factors = new Array(17).fill(words(tools, 2));
      return withEachFailure(() => tools.receive(ring.dot(factors, factors)));
    },
  ];

  yield [
    'convolve',
    (tools) =>
      withEachFailure(() => tools.receive(convolve(words(tools, 20), words(tools, 9), 2 ** 32))),
  ];

  yield [
    'a sum that goes in batches',
    (tools) => {
      // One prime of `crt` has room for just one product in this ring.
      const ring = createRing({ n: 16, q: 4096, modulo, method: 'crt' });
      const factors = [words(tools, 16), words(tools, 16)];
      return withEachFailure(() => tools.receive(ring.dot(factors, factors)));
    },
  ];

  if (backend() !== 'wasm') return;
  yield [
    'the call after one that the engine cut short',
    (tools) => {
      const [large, small] = [1024, 1].map((n) => createRing({ n, q: 12289, modulo }));
      cutShort(() => large.add(words(tools, 1024), words(tools, 1024)));
      small.add([1], [2]);
    },
  ];
}
