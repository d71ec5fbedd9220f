/** Builds probe.c for each curve and each layout of limbs, and passes it records. */
import { CURVES } from '../../tools/tables/nist-curves.mjs';
import { FULL_WORDS, LAYOUTS } from '../../tools/tables/nist-layouts.mjs';
import { TARGETS } from '../lib/c-program.mjs';
import { nativeProbe, wasmProbe } from '../lib/probe.mjs';

const SOURCES = ['test/nist/probe.c'];
const OPERATIONS = [
  ...'mul square lazy add sub subBoth threeHalves negate canonical invert'.split(' '),
  ...'double addDistinct addComplete multiply multiplyBase'.split(' '),
];
const [MAX_LIMBS, ELEMENTS] = [17, 5];
const [LIMBS_AT, BYTES_AT] = [2, 2 + ELEMENTS * MAX_LIMBS];
const WORDS = BYTES_AT + 6;

const native = (target) => (context, flag) =>
  nativeProbe(context, SOURCES, [...TARGETS[target], flag]);

/** For each kind of column, the builds that have it. Each CPU has its own chains of carries. */
const BUILDS = {
  53: { portable: native('portable') },
  63: { wasm: (context, flag) => wasmProbe(context, SOURCES, [flag]) },
  [FULL_WORDS]: { avx2: native('avx2'), neon: native('neon') },
};

export const FIELDS = Object.entries(CURVES).flatMap(([id, curve]) =>
  LAYOUTS[id].flatMap((layout) =>
    Object.entries(BUILDS[layout.columnBits]).map(([target, build]) => {
      return { name: `${id} in ${layout.limbs} limbs on ${target}`, id, curve, layout, build };
    }),
  ),
);

/** Runs `{ elements, number, bytes }` cases, and resolves to the same of what each leaves. */
export async function probe(context, field, operation, cases) {
  const { id, layout, curve } = field;
  const records = new BigInt64Array(WORDS * cases.length);
  cases.forEach(({ elements = [], number = 0, bytes = [] }, n) => {
    records.set([OPERATIONS.indexOf(operation), number].map(BigInt), WORDS * n);
    elements.forEach((limbs, e) => records.set(limbs, WORDS * n + LIMBS_AT + e * MAX_LIMBS));
    new Uint8Array(records.buffer).set(bytes, 8 * (WORDS * n + BYTES_AT));
  });
  field.run ??= await field.build(context, `-DCURVE_PARAMETERS="${id}_tables.h"`);
  const { buffer } = await field.run(new Uint8Array(records.buffer), cases.length);
  const Words = layout.columnBits === FULL_WORDS ? BigUint64Array : BigInt64Array;
  const words = (n, at, count) => [...new Words(buffer, 8 * (WORDS * n + at), count)];
  return cases.map((_, n) => ({
    number: words(n, 1, 1)[0],
    elements: [0, 1, 2].map((e) => words(n, LIMBS_AT + e * MAX_LIMBS, layout.limbs)),
    bytes: new Uint8Array(buffer, 8 * (WORDS * n + BYTES_AT), curve.bits / 8),
  }));
}
