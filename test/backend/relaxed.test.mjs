/** In WASM, the float kernel runs only where multiply-add fuses, and never gives a wrong product. */
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { withRelaxedSimd } from '../../dist/esm/backend/relaxed.js';
import { big, generator, mod, product } from '../../support/poly/oracle.mjs';
import { enableRelaxedSimd, hideRelaxedSimd } from '../../support/relaxed.mjs';
import { Reader, SECTION } from '../../tools/wasm/binary.mjs';
import { hasStandIns, withStandIns } from '../../tools/wasm/stand-ins.mjs';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { modules } from '../../tools/bindings/table.mjs';
import { realmFor } from '../lib/realm.mjs';

enableRelaxedSimd();

const wasmOf = (name) => readFileSync(fromRoot(`wasm/modules/${name}.wasm`));
const shipped = wasmOf('poly');
const restored = withRelaxedSimd(Uint8Array.from(shipped));

const RING = { n: 256, q: 562949952847873n, modulo: 'x^n+1' };
const [a, b] = ['a', 'b'].map((label) => generator(label)(BigUint64Array, RING.n));
const expected = product(a, b, RING);

let load;
beforeAll(async () => {
  load = await realmFor("export { createRing } from 'ringkex/poly';");
});

test('the loader changes the stand-ins and nothing else, and only the rings have any', () => {
  expect(hasStandIns(restored)).toBe(false);
  expect(shipped.equals(withStandIns(restored))).toBe(true);
  expect(modules.map(({ name }) => name).filter((name) => hasStandIns(wasmOf(name)))).toEqual([
    'poly',
  ]);
  expect(() => withStandIns(shipped)).toThrow('already');
});

test('with relaxed SIMD, auto takes the float kernel', () => {
  const ring = load().api.createRing(RING);
  expect(ring.plan).toMatchObject({ method: 'fma', lanes: 2 });
  expect(big(ring.multiply(a, b))).toEqual(expected);
});

test('without it, auto takes another, and fma is refused', () => {
  const { api, webAssembly } = load();
  hideRelaxedSimd(webAssembly);
  expect(api.createRing(RING).plan.method).not.toBe('fma');
  expect(big(api.createRing(RING).multiply(a, b))).toEqual(expected);
  expect(() => api.createRing({ ...RING, method: 'fma' })).toThrow('fused multiply-add');
});

test.runIf(process.arch === 'x64')('so it does where multiply-add rounds twice', async () => {
  const program = `
    import { load } from './support/library.mjs';
    import { enableRelaxedSimd } from './support/relaxed.mjs';
    enableRelaxedSimd();
    const ring = load('ringkex/poly').createRing({ n: ${RING.n}, q: ${RING.q}n, modulo: 'x^n+1' });
    console.log(ring.plan.method, ring.multiply([${a.join('n,')}n], [${b.join('n,')}n]).join());`;
  const args = ['--no-enable-fma3', '--input-type=module', '-e', program];
  const env = { ...process.env, RINGKEX_BACKEND: 'wasm' };
  const [method, result] = (await capture(process.execPath, args, { env })).trim().split(' ');
  expect(method).not.toBe('fma');
  expect(result).toBe(expected.join());
});

/** An engine optimises one function at a time, and may change tier while one is running. */
describe('where part of one function does not fuse', () => {
  const file = new Reader(restored);
  file.take(8);
  while (file.byte() !== SECTION.code) file.block();
  const section = new Reader(file.block());
  /** For each function that has relaxed instructions, the offsets of their first bytes. */
  const functions = section
    .list(() => section.block())
    .map(({ byteOffset, length }) => Array.from({ length }, (_, i) => byteOffset + i))
    .map((offsets) => offsets.filter((at) => restored[at] !== shipped[at]))
    .map((changed) => changed.filter((_, i) => i % 3 === 0))
    .filter((sites) => sites.length > 1);

  /** Together these call every function of the kernel. */
  function outcomeWithout(sites) {
    const bytes = Uint8Array.from(restored);
    for (const at of sites) bytes.set(shipped.subarray(at, at + 3), at);
    const { api, webAssembly } = load();
    const { Module } = webAssembly;
    webAssembly.Module = function (given) {
      return new Module(given.length === bytes.length ? bytes : given);
    };
    let outcome = 'right';
    for (const method of ['fma', 'iptntt', 'crt']) {
      try {
        const sum = api.createRing({ ...RING, method }).dot([a, a], [b, b]);
        expect(big(sum)).toEqual(expected.map((value) => mod(2n * value, RING.q)));
      } catch (error) {
        if (error.code !== 'UNAVAILABLE' || method === 'crt') throw error;
        outcome = 'refused';
      }
    }
    return outcome;
  }

  test.for([
    ['at first', (sites) => sites.slice(0, -1)],
    ['after its start', (sites) => sites.slice(1)],
  ])('%s, the call throws UNAVAILABLE, and other methods go on working', ([, pick]) => {
    expect(outcomeWithout([])).toBe('right');
    const outcomes = functions.map((sites) => outcomeWithout(pick(sites)));
    expect(outcomes).toEqual(new Array(5).fill('refused'));
  });
});
