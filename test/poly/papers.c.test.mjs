/** The baselines of compare-methods.mjs compute what they claim to. */
import { createRing } from 'ringkex/poly';
import { expect, test } from 'vitest';
import { TARGETS, buildProgram } from '../lib/c-program.mjs';
import { vectors } from '../../support/needs.mjs';
import { generator, power } from '../../support/poly/oracle.mjs';

const Q = 12289;

async function transforms(context, { psi, c0, c1 }, input) {
  const run = await buildProgram(
    context,
    ['test/poly/run_papers.c', 'support/poly/papers.c'],
    TARGETS.portable,
  );
  const output = await run(psi, power(BigInt(psi), 2047n, BigInt(Q)), c0, c1, ...input);
  return output
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
}

test("algorithms 3 and 4 give LatticeCrypto's exact, unreduced results", async (context) => {
  const file = vectors(context, 'newhope/kred.json');
  expect(file.cases).not.toEqual([]);
  for (const { input, forward, inverse } of file.cases) {
    expect((await transforms(context, file, input)).slice(0, 2)).toEqual([forward, inverse]);
  }
});

test('both forward transforms agree with ntt', async (context) => {
  const ring = createRing({ n: 1024, q: Q, modulo: 'x^n+1' });
  const input = ring.add(generator('papers')(Int16Array, 1024), []);
  const reversed = (j) => parseInt([...j.toString(2).padStart(10, '0')].reverse().join(''), 2);
  const expected = ring.ntt(input).map((_, j, values) => values[reversed(j)]);
  const [kred, , naive] = await transforms(context, { psi: 7, c0: 0, c1: 0 }, input);
  expect(Uint32Array.from(naive)).toEqual(expected);
  expect(ring.add(kred, [])).toEqual(ring.multiply(expected, [3]));
});
