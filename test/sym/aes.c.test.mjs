/** The AES core, in each form, against node:crypto. */
import { createCipheriv } from 'node:crypto';
import { expect, test } from 'vitest';
import { cpuReports } from '../../support/addon.mjs';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';
import { seeded, toHex } from '../../support/data.mjs';
import { need } from '../../support/needs.mjs';

/** Within the batch, the counter carries out of none, one, two, three and all of its bytes. */
const FIRSTS = [0, 2, 2 ** 8 - 3, 2 ** 16 - 1, 2 ** 24 - 7, 2 ** 31 - 4, 2 ** 32 - 5];

function expected(key, nonce, first, blocks) {
  const counters = Buffer.alloc(16 * blocks);
  for (let i = 0; i < blocks; i++) {
    counters.set(nonce, 16 * i);
    counters.writeUInt32BE((first + i) >>> 0, 16 * i + 12);
  }
  return toHex(createCipheriv(`aes-${8 * key.length}-ecb`, key, null).update(counters));
}

test.for([
  ['portable', 'sliced', 8],
  ['avx2', 'sliced', 16],
  ['avx2', 'hardware', 8],
  ['neon', 'sliced', 8],
  ['neon', 'hardware', 8],
])('%s, %s', async ([target, form, blocks], context) => {
  const run = await buildProgram(context, ['test/sym/aes.c'], TARGETS[target]);
  if (target === 'avx2' && form === 'hardware')
    need(context, cpuReports('aes'), 'a CPU with AES-NI');
  const random = seeded('aes');
  for (const keyBytes of [16, 32]) {
    for (const first of FIRSTS) {
      const [key, nonce] = [random.bytes(keyBytes), random.bytes(12)];
      const batch = await run(form, toHex(key), toHex(nonce), first);
      expect(batch).toBe(expected(key, nonce, first, blocks));
    }
  }
});
