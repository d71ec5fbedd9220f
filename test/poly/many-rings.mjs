/** Makes and uses 2,000 different rings, and prints by how many bytes the process grew. */
import { load } from '../support/library.mjs';

const { createRing, findNttPrimes } = load('ringkex/poly');
const n = 2 ** 14;
const primes = [30, 29].flatMap((bits) => findNttPrimes({ bits, n: n / 2, count: 1000 }));
const [a, out] = [Int8Array.of(-1), new Uint32Array(n)];
const before = process.memoryUsage.rss();
for (const q of primes) {
  const ring = createRing({ n, q: Number(q), modulo: 'x^n-1' });
  if (ring.multiply(a, a, out)[0] !== 1) throw new Error(`wrong product modulo ${q}`);
}
console.log(process.resourceUsage().maxRSS * 1024 - before);
