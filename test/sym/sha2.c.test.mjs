/** SHA-2, HMAC and HKDF against node:crypto, on each code path. */
import { createHash, createHmac, hkdfSync } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildModule, findEmscripten } from '../../tools/wasm/toolchain.mjs';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';
import { need } from '../../support/needs.mjs';

const sources = [
  'test/sym/sha2.c',
  ...['sha2', 'sha256', 'sha512', 'hmac'].map((name) => `core-c/sym/${name}.c`),
];
const HASHES = ['sha256', 'sha384', 'sha512'];
const LENGTHS = [...Array(1101).keys(), 4096, 65535, 65536, 65537, 2 ** 20 + 3];
/** As in core-c/cpu_features.h. */
const CPU_SHA256 = 8;

const data = new Uint8Array(2 ** 21).map((_, i) => Math.imul(i, 2654435761) >>> 24);
const part = (at, length) => data.subarray(at, at + length);

/** The steps of sha2_results in sha2.c. */
function results(hash, length) {
  const message = part(0, length);
  const digest = createHash(hash).update(message).digest();
  const mac = createHmac(hash, part(1, length % 301)).update(message);
  const expanded = length > 255 * digest.length ? 255 * digest.length : (length % 199) + 1;
  const keys = hkdfSync(hash, message, part(2, length % 151), part(3, length % 257), expanded);
  return Buffer.concat([digest, digest, mac.digest(), Buffer.from(keys)]).toString('hex');
}

const expected = HASHES.map((hash) => LENGTHS.map((length) => results(hash, length)));

/** `run` gives one function's results at all of LENGTHS. */
async function expectAgreement(run) {
  for (const [which, hash] of HASHES.entries()) {
    const got = await run(which);
    const wrong = LENGTHS.filter((_, i) => got[i] !== expected[which][i]);
    expect(wrong, `the lengths at which ${hash} differs`).toEqual([]);
  }
}

test.for([
  ['portable', 'portable', 0],
  ['AVX2', 'avx2', 0],
  ['SHA-NI', 'avx2', CPU_SHA256],
  ["Arm's SHA2", 'neon', CPU_SHA256],
])('SHA-2, HMAC and HKDF agree with node:crypto: %s', async ([, target, cpu], context) => {
  const flags = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  if (target === 'avx2' && cpu && !/\bsha_ni\b/.test(flags))
    context.skip('needs a CPU with SHA-NI');
  const run = await buildProgram(context, sources, TARGETS[target]);
  await expectAgreement(async (which) => (await run(which, cpu, ...LENGTHS)).split('\n'));
});

test('SHA-2, HMAC and HKDF agree with node:crypto: WASM', async (context) => {
  const emcc = need(context, await findEmscripten(), 'Emscripten');
  const path = await buildModule(emcc, { sources, exports: ['sha2_results'], stack: 4096 });
  const { exports } = (await WebAssembly.instantiate(readFileSync(path))).instance;
  const dataAt = exports.__heap_base.value;
  const outAt = dataAt + data.length;
  exports.memory.grow(data.length / 65536 + 1);
  const heap = Buffer.from(exports.memory.buffer);
  heap.set(data, dataAt);
  await expectAgreement((which) =>
    LENGTHS.map((length) => {
      const written = exports.sha2_results(outAt, which, dataAt, length, 0);
      return heap.toString('hex', outAt, outAt + written);
    }),
  );
});
