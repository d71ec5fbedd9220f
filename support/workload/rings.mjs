/** The workload's polynomials: each method on each size of word, with every kind of array. */
import { BABY_BEAR, GOLDILOCKS, METHODS } from '../poly/rings.mjs';
import { seeded } from '../data.mjs';
import { load } from '../library.mjs';
import { attempt } from './attempt.mjs';

const ARRAYS = [
  ...[Uint8Array, Int8Array, Uint16Array, Int16Array],
  ...[Uint32Array, Int32Array, BigUint64Array, BigInt64Array],
];

const DIGITS = { bits: 5, levels: 2 };

const draw = (random, Kind, n) => new Kind(random.bytes(n * Kind.BYTES_PER_ELEMENT).buffer);

function* products(label, options, Kind) {
  const ring = attempt(() => load('ringkex/poly').createRing(options));
  if (!ring) return;
  const random = seeded(label);
  const [a, b] = [0, 1].map(() => draw(random, Kind, options.n));
  yield [label, () => [a, b, ring.multiply(a, b)]];
}

function everything(ring, a, b) {
  const prepared = ring.prepare(b);
  const sum = ring.dot([a, prepared], [prepared, b]);
  const spectrum = attempt(() => ring.ntt(a));
  return [
    ...[a, b, sum, ring.multiply(a, prepared), ring.add(a, b), ring.subtract(a, b)],
    ...[ring.center?.(a), spectrum, spectrum && ring.intt(spectrum)],
  ];
}

function entrywise(ring, a, b, target) {
  const results = [ring.pointwise(a, b), ring.scale(a, -3), ring.automorphism(a, 7)];
  results.push(ring.shift(a, 11), ring.shift(b, -11), ...(ring.decompose?.(a, DIGITS) ?? []));
  return [a, b, ...results, ring.convert(a, target), attempt(() => ring.inverse(a))];
}

/** From seeds to bytes and back, with bytes that may be refused, and into each of the targets. */
function schemeSteps(ring, random, targets) {
  const seed = random.bytes(32);
  const samples = ['uniform', 'ternary', { binomial: 3 }, { binomial: 21 }].map((kind, nonce) =>
    ring.sample(kind, { seed, nonce }),
  );
  const [a, bytes] = [samples[0], ring.toBytes(samples[0])];
  const refused = attempt(() => ring.fromBytes(bytes.map(() => 0xff)));
  const rescaled = targets.map((target) => ring.rescale(a, target));
  return [
    seed,
    ...samples,
    ring.sample('ternary'),
    bytes,
    ring.fromBytes(bytes),
    refused,
    ...rescaled,
  ];
}

export function* ringSteps() {
  const { convolve, createRing, createRnsRing, findNttPrimes } = load('ringkex/poly');
  const prime = (bits) => findNttPrimes({ bits, n: 8192, count: 1 })[0];
  const narrow = [3329, 12289, 65537, 8380417, 998244353, BABY_BEAR];
  const moduli = [...narrow, ...[49, 59, 62, 64].map(prime), GOLDILOCKS];
  const modulo = 'x^n+1';
  const natural = (q) => (typeof q === 'bigint' ? BigUint64Array : Uint32Array);

  for (const q of moduli) {
    for (const method of METHODS) {
      const n = q === 3329 && method.includes('ntt') ? 256 : 128;
      yield* products(`${method} modulo ${q}`, { n, q, modulo, method }, natural(q));
    }
  }

  // Each depth of transform ends in other loops, and long ones go depth first.
  for (const q of [12289, 998244353, prime(49), prime(59), GOLDILOCKS]) {
    for (const n of [1, 2, 16, 32, 512, 8192]) {
      yield* products(`n = ${n} modulo ${q}`, { n, q, modulo }, natural(q));
    }
  }

  // The same for the kernels that `auto` does not choose everywhere.
  for (const [q, method] of [
    [BABY_BEAR, 'shoup'],
    [prime(59), 'shoup'],
    [prime(64), 'montgomery'],
    [GOLDILOCKS, 'montgomery'],
  ]) {
    for (const n of [2, 32, 512, 4096]) {
      yield* products(`${method} at n = ${n} modulo ${q}`, { n, q, modulo, method }, natural(q));
    }
  }

  // The float kernel, whole and in parts, with primes small enough for Bochs to emulate it rightly.
  for (const [q, n] of [
    [1073750017, 64],
    [1073750017, 512],
    [1073748737, 256],
  ]) {
    yield* products(`fma at n = ${n} modulo ${q}`, { n, q, modulo, method: 'fma' }, Uint32Array);
  }

  for (const q of [3329, 8192, 998244353, 2 ** 32 - 5, prime(59), 2n ** 64n, 2n ** 64n - 1n]) {
    for (const Kind of ARRAYS) {
      yield* products(`${Kind.name} modulo ${q}`, { n: 39, q, modulo: 'x^n-1' }, Kind);
    }
  }

  // Long enough for AVX-512, with a remainder for each narrower vector.
  for (const q of [12289, 998244353, prime(59)]) {
    for (const Kind of ARRAYS) {
      yield* products(`127 of ${Kind.name} modulo ${q}`, { n: 127, q, modulo }, Kind);
    }
  }

  // Every number of CRT primes, with each way of summing their digits.
  for (const bits of [2n, 14n, 28n, 32n, 44n, 58n]) {
    for (const q of [2n ** bits, 2n ** bits - 1n].flatMap((x) =>
      bits > 32 ? x : [x, Number(x)],
    )) {
      yield* products(`crt modulo the ${typeof q} ${q}`, { n: 7, q, modulo }, natural(q));
    }
  }

  // Where one prime of 30 bits is enough, AVX-512 takes that.
  for (const q of [256n, 255n]) {
    yield* products(`crt at n = 128 modulo the bigint ${q}`, { n: 128, q, modulo }, natural(q));
  }

  // The same where AVX-512 takes primes of 49 bits.
  for (const q of [2 ** 18, 2 ** 18 - 1, 2 ** 32, 2n ** 40n - 1n, 2n ** 61n - 1n, 2n ** 64n]) {
    for (const n of [64, 250]) {
      yield* products(`crt at n = ${n} modulo ${q}`, { n, q, modulo, method: 'crt' }, natural(q));
    }
  }

  for (const method of METHODS.filter((name) => name.includes('ntt'))) {
    for (const [q, n, rounds] of [
      [12289, 8, 3],
      [998244353, 64, 2],
      [GOLDILOCKS, 16, 3],
    ]) {
      yield* products(
        `${method} in ${rounds} rounds`,
        { n, q, modulo, method, rounds },
        natural(q),
      );
    }
  }

  const whole = [
    { n: 512, q: 65537, modulo, method: 'lazy' },
    { n: 4, q: 65537, modulo, method: 'lazy' },
    { n: 512, q: 3329, modulo, method: 'plantard' },
    ...[...moduli, 8192, 2n ** 64n].map((q) => ({ n: 256, q, modulo })),
    ...METHODS.filter((method) => method !== 'fma').map((method) => ({
      n: 64,
      q: 12289,
      modulo: 'x^n-1',
      method,
    })),
    ...[12289, prime(59)].map((q) => ({ n: 4, q, modulo })),
    { n: 64, q: GOLDILOCKS, modulo, method: 'montgomery' },
    { n: 128, q: 998244353, modulo, order: 'bit-reversed' },
    // Truncated products.
    { n: 300, q: 12289, modulo },
    ...[12289, BABY_BEAR, 8192].map((q) => ({ n: 150, q, modulo })),
  ];
  for (const options of whole) {
    const label = `everything with ${Object.values(options).join(', ')}`;
    const random = seeded(label);
    const [a, b] = [0, 3].map((less) => draw(random, natural(options.q), options.n - less));
    yield [label, () => everything(createRing(options), a, b)];
  }

  // Each width, with a modulus for Shoup's product, for division, and for a mask.
  const small = createRing({ n: 40, q: 257, modulo });
  for (const q of [12289, 2 ** 32 - 5, 2 ** 32, 2n ** 61n - 1n, GOLDILOCKS, 2n ** 64n]) {
    const label = `entry by entry modulo ${q}`;
    const random = seeded(label);
    const [a, b] = [natural(q), Int8Array].map((Kind) => draw(random, Kind, 40));
    yield [label, () => entrywise(createRing({ n: 40, q, modulo }), a, b, small)];
  }

  // Each width of field. Modulo the primes just below a power of two, a uniform sample skips nothing,
  // so that the traces of different seeds can be compared.
  const rns = (n, bits) => createRnsRing({ n, moduli: bits.map(prime), modulo });
  const scheme = [
    ...[2, 12289, 2 ** 32 - 5, 2n ** 32n, 2n ** 41n - 21n, 2n ** 64n - 59n].map((q) =>
      createRing({ n: 41, q, modulo }),
    ),
    createRing({ n: 2, q: 12289, modulo }),
    createRing({ n: 600, q: 2 ** 24 - 3, modulo }),
    rns(16, [30, 49, 59]),
  ];
  for (const ring of scheme) {
    const { n } = ring;
    const label = `the steps of a scheme with n = ${n} modulo ${ring.q ?? ring.moduli}`;
    const targets = [16, 2n ** 64n - 1n].map((q) => createRing({ n, q, modulo }));
    if (n <= 16) targets.push(rns(n, [49, 62]));
    yield [label, () => schemeSteps(ring, seeded(label), targets)];
  }

  // The longer transform is reordered in tiles.
  for (const [q, n, order] of [
    [998244353, 2048, 'natural'],
    [GOLDILOCKS, 2048, 'natural'],
    [12289, 64, 'bit-reversed'],
  ]) {
    const label = `inverse in ${order} order modulo ${q}`;
    const a = draw(seeded(label), natural(q), n);
    const { inverse } = createRing({ n, q, modulo, order });
    yield [label, () => [a, attempt(() => inverse(a))]];
  }
  yield ['no inverse', () => [attempt(() => createRing({ n: 4, q: 17, modulo }).inverse([]))]];

  // The long sum takes three calls.
  for (const terms of [3, 17]) {
    const label = `a sum of ${terms} products`;
    const factors = new Array(terms).fill(draw(seeded(label), Uint32Array, 2));
    const { dot } = createRing({ n: 2, q: 12289, modulo });
    yield [label, () => [factors[0], dot(factors, factors)]];
  }

  // Sums of whole words are reduced once, but for the short run at the end.
  for (const q of [12289, 2 ** 32 - 5, 2 ** 32, 12289n, prime(59), GOLDILOCKS, 2n ** 64n]) {
    const label = `sums modulo the ${typeof q} ${q}`;
    const random = seeded(label);
    const [a, b] = [0, 1].map(() => draw(random, natural(q), 300));
    const { add, subtract } = createRing({ n: 300, q, modulo });
    yield [label, () => [a, b, add(a, b), subtract(a, b)]];
  }

  const random = seeded('rings');
  const [a, b] = [0, 1].map(() => draw(random, BigUint64Array, 128));
  yield ['convolve', () => [a, b, convolve(a, b.subarray(0, 50), 2n ** 61n - 1n)]];
  // Truncated products, with a factor that fills more than half of the transform.
  for (const q of [12289, 998244353, 4591]) {
    const label = `convolve modulo ${q}`;
    const [long, short] = [300, 85].map((length) => draw(seeded(label), Uint32Array, length));
    yield [label, () => [long, convolve(long, short, q), convolve(short.slice(1), long, q)]];
  }
  yield [
    'an RNS ring',
    () => {
      const ring = createRnsRing({ n: 64, moduli: [prime(49), prime(59)], modulo });
      const target = createRing({ n: 64, q: 2n ** 64n - 1n, modulo });
      const element = ring.fromCoefficients(draw(random, Int32Array, 64));
      return [element, ...everything(ring, a, b), ...entrywise(ring, a, b, target)];
    },
  ];
}
