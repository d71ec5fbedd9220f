/** Makes and uses 1,000 different rings, and prints by how many bytes the process grew. */
import { load } from '../../support/library.mjs';

const { createRing } = load('ringkex/poly');
const n = 2 ** 14;
const [a, out] = [Int8Array.of(-1), new Uint32Array(n)];
const peak = () => process.resourceUsage().maxRSS * 1024;
// QEMU reports no resident memory, and its own would then count as growth.
const before = process.memoryUsage.rss() || peak();
for (let q = 3000; q < 4000; q++) {
  const ring = createRing({ n, q, modulo: 'x^n+1' });
  if (ring.multiply(a, a, out)[0] !== 1) throw new Error(`wrong product modulo ${q}`);
}
console.log(peak() - before);
