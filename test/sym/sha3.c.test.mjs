/** The four functions of FIPS 202, natively and in WASM. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildModule, findEmscripten } from '../../tools/wasm/toolchain.mjs';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';
import { cpuReports } from '../../support/addon.mjs';
import { fromHex, seeded, toHex } from '../../support/data.mjs';
import { need, vectors } from '../../support/needs.mjs';

const KECCAK = 'core-c/sym/keccak.c';

/** Rates and suffixes, as in core-c/sym/keccak.h. */
const SPONGES = {
  'SHA3-256': [136, 0x06],
  'SHA3-512': [72, 0x06],
  SHAKE128: [168, 0x1f],
  SHAKE256: [136, 0x1f],
};

const native = (wide) => async (context, sponge, cases) => {
  context.skip(wide && !cpuReports('avx512ifma'), 'this CPU lacks AVX-512');
  const run = await buildProgram(context, ['test/sym/sha3.c', KECCAK], TARGETS.avx2);
  const args = cases.flatMap(({ message, expected }) => [expected.length / 2, toHex(message)]);
  return (await run(...sponge, Number(wide), ...args)).split('\n').slice(0, -1);
};

/** Each resolves to the digests, in hex, of cases that have a `message` and the `expected` digest. */
const RUNNERS = {
  avx2: native(false),
  avx512: native(true),
  async WASM(context, sponge, cases) {
    const emcc = need(context, await findEmscripten(), 'Emscripten');
    const path = await buildModule(emcc, { sources: [KECCAK], exports: ['keccak'], stack: 4096 });
    const { exports } = (await WebAssembly.instantiate(readFileSync(path))).instance;
    const [heap, at] = [Buffer.from(exports.memory.buffer), exports.__heap_base.value];
    return cases.map(({ message, expected }) => {
      heap.set(message, at);
      exports.keccak(at, expected.length / 2, at, message.length, ...sponge);
      return heap.toString('hex', at, at + expected.length / 2);
    });
  },
};

describe.for(Object.keys(RUNNERS))('%s', (target) => {
  async function expectDigests(context, name, cases) {
    const digests = await RUNNERS[target](context, SPONGES[name], cases);
    expect(digests).toEqual(cases.map(({ expected }) => expected));
  }

  test.for(Object.keys(SPONGES))('%s passes the NIST vectors', async (name, context) => {
    const cases = vectors(context, `sha3/${name}.json`)
      .testGroups.flatMap(({ tests }) => tests)
      .map(({ msg, len, md }) => ({
        message: fromHex(msg).subarray(0, len / 8),
        expected: md.toLowerCase(),
      }));
    expect(cases.length).toBeGreaterThan(70);
    await expectDigests(context, name, cases);
  });

  test.for(Object.keys(SPONGES))(
    '%s agrees with node:crypto at every length up to three blocks',
    async (name, context) => {
      const random = seeded(name);
      const cases = Array.from({ length: 3 * 168 + 2 }, (_, length) => {
        const message = random.bytes(length);
        const options = name.startsWith('SHAKE') ? { outputLength: 506 - length } : {};
        return { message, expected: createHash(name, options).update(message).digest('hex') };
      });
      await expectDigests(context, name, cases);
    },
  );
});
