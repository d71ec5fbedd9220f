/** Run by ring-operations.mjs, once for each backend. Prints times in microseconds, as JSON. */
import assert from 'node:assert/strict';
import * as bfv from '../../examples/rings/bfv.mjs';
import { generator, resultType } from '../../support/poly/oracle.mjs';
import { load } from '../../support/library.mjs';
import { sealSteps } from '../contenders/seal.mjs';
import { median } from '../statistics.mjs';

const { createRing, findNttPrimes } = load('ringkex/poly');
const rounds = Number(process.argv[2]);
const random = generator('operations');
const modulo = 'x^n+1';

/**
 * The median time of each job. They take turns, and a third as many rounds come first to warm up. A
 * turn starts with a call that is not timed, since the largest tables displace each other.
 */
function race(jobs, repeats = 1) {
  const samples = jobs.map(() => []);
  for (let round = -Math.ceil(rounds / 3); round < rounds; round++) {
    jobs.forEach((job, j) => {
      job();
      const start = performance.now();
      for (let i = 0; i < repeats; i++) job();
      if (round >= 0) samples[j].push((1000 * (performance.now() - start)) / repeats);
    });
  }
  return samples.map(median);
}

/** As `sealSteps`: each step takes the last one's result. */
function exampleSteps(x, y) {
  const { secretKey, publicKey, rotationKey } = bfv.generateKeys();
  const [message, factor] = [x, y].map((slots) => {
    const values = new Uint32Array(bfv.n);
    bfv.places.forEach((place, j) => (values[place] = slots[j]));
    return bfv.encode(values);
  });
  let fresh, product, rotated, smaller, result;
  const steps = {
    Encrypt: () => (fresh = bfv.encrypt(publicKey, message)),
    Multiply: () => (product = bfv.multiplyPlain(fresh, factor)),
    Rotate: () => (rotated = bfv.rotate(rotationKey, product)),
    Switch: () => (smaller = bfv.switchModulus(rotated)),
    Decrypt: () => (result = bfv.decrypt(secretKey, smaller)),
  };
  const slotsOf = (values) => bfv.places.map((place) => values[place]);
  return { steps, slots: () => slotsOf(bfv.decode(result)) };
}

async function raceBfv() {
  const [x, y] = [1, 2].map(() => random(Uint32Array, bfv.n).map((value) => value % bfv.t));
  const [ours, seal] = [exampleSteps(x, y), await sealSteps(bfv, x, y)];
  const names = Object.keys(ours.steps);
  // Several calls in a row, so that a round includes its share of collecting garbage.
  const times = race(
    names.flatMap((name) => [ours.steps[name], seal.steps[name]]),
    4,
  );
  assert.deepEqual(ours.slots(), seal.slots());
  const timesOf = (side) => Object.fromEntries(names.map((name, i) => [name, times[2 * i + side]]));
  return { ours: timesOf(0), seal: timesOf(1) };
}

function raceTransform(q, name) {
  const { n, ntt, multiply } = createRing({ n: 2 ** 20, q, modulo });
  const [a, b, out] = [1, 2, 3].map(() => random(resultType(q), n));
  const times = race([() => ntt(a, out), () => multiply(a, b, out)]);
  return { work: `\`ntt\`, n = 2^20, ${name}`, against: 'One product', times };
}

function raceDot() {
  const { n, add, dot, multiply, prepare } = createRing({ n: 256, q: 8380417, modulo });
  const [as, bs] = [1, 2].map(() => [1, 2, 3, 4].map(() => random(Uint32Array, n)));
  const [left, right] = [as, bs].map((factors) => factors.map(prepare));
  const [out, sum, term] = [1, 2, 3].map(() => new Uint32Array(n));
  function loop() {
    multiply(as[0], bs[0], sum);
    for (let i = 1; i < 4; i++) add(sum, multiply(as[i], bs[i], term), sum);
  }
  const times = race([() => dot(left, right, out), loop], 1000);
  assert.deepEqual(out, sum);
  return {
    work: '`dot` of four prepared pairs, n = 256, q = 8380417',
    against: 'Four products and three sums',
    times,
  };
}

const [prime59] = findNttPrimes({ bits: 59, n: 2 ** 20 });
console.log(
  JSON.stringify({
    version: process.versions.node,
    bfv: await raceBfv(),
    pairs: [
      raceDot(),
      raceTransform(998244353, 'q = 998244353'),
      raceTransform(prime59, 'a 59-bit q'),
    ],
  }),
);
