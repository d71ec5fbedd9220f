/** Builds probe.c for each field implementation, and passes it records. */
import { TARGETS } from '../lib/c-program.mjs';
import { nativeProbe, wasmProbe } from '../lib/probe.mjs';

const SOURCES = ['test/x25519/probe.c', 'core-c/x25519/divide.c'];
/** probe.c includes the curve by the bare name that target.h gives. */
const INCLUDE = '-Icore-c/x25519';
const OPERATIONS = 'mul square scale timesA24 fromBytes ladderStep add double divide'.split(' ');

export const FIELDS = [
  {
    name: 'AVX2',
    limbs: 10,
    build: (context) => nativeProbe(context, SOURCES, [...TARGETS.avx2, INCLUDE]),
  },
  {
    name: 'NEON',
    limbs: 10,
    build: (context) => nativeProbe(context, SOURCES, [...TARGETS.neon, INCLUDE]),
  },
  { name: 'SIMD128', limbs: 10, build: (context) => wasmProbe(context, SOURCES, [INCLUDE]) },
  {
    name: 'portable',
    limbs: 12,
    build: (context) => nativeProbe(context, SOURCES, [...TARGETS.portable, INCLUDE]),
  },
];

/** Runs `{ a, b, bytes, flag }` cases, and resolves to the `{ a, bytes }` that each leaves. */
export async function probe(context, field, operation, cases) {
  const words = 34 + 8 * field.limbs;
  const records = new Int32Array(words * cases.length);
  cases.forEach(({ a, b, bytes, flag }, n) => {
    records.set([OPERATIONS.indexOf(operation), flag], words * n);
    records.set(new Int32Array(bytes.buffer), words * n + 2);
    records.set([...a, ...b].flat(), words * n + 34);
  });
  field.run ??= await field.build(context);
  const { buffer } = await field.run(new Uint8Array(records.buffer), cases.length);
  return cases.map((_, n) => ({
    bytes: new Uint8Array(buffer, 4 * (words * n + 2), 128),
    a: [0, 1, 2, 3].map((e) => [
      ...new Int32Array(buffer, 4 * (words * n + 34 + e * field.limbs), field.limbs),
    ]),
  }));
}
