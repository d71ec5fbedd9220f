/** Builds probe.c for each curve and each layout of limbs, and passes it records. */
import { CURVES } from '../../tools/tables/nist-curves.mjs';
import { LAYOUTS } from '../../tools/tables/nist-layouts.mjs';
import { TARGETS } from '../lib/c-program.mjs';
import { nativeProbe, wasmProbe } from '../lib/probe.mjs';

const SOURCES = ['test/nist/probe.c'];
const OPERATIONS = 'mul square lazy mix canonical invert add double multiply multiplyBase'.split(
  ' ',
);
const [MAX_LIMBS, ELEMENTS] = [17, 6];
const [LIMBS_AT, BYTES_AT] = [4, 4 + ELEMENTS * MAX_LIMBS];
const WORDS = BYTES_AT + 6;

const BUILDS = {
  53: (context, flag) => nativeProbe(context, SOURCES, [...TARGETS.portable, flag]),
  63: (context, flag) => wasmProbe(context, SOURCES, [flag]),
  127: (context, flag) => nativeProbe(context, SOURCES, [...TARGETS.avx2, flag]),
};

export const FIELDS = Object.entries(CURVES).flatMap(([id, curve]) =>
  LAYOUTS[id].map((layout) => ({ name: `${id} in ${layout.limbs} limbs`, id, curve, layout })),
);

/** Runs `{ elements, numbers, bytes }` cases, and resolves to the same of what each leaves. */
export async function probe(context, field, operation, cases) {
  const { id, layout, curve } = field;
  const records = new BigInt64Array(WORDS * cases.length);
  cases.forEach(({ elements = [], numbers = [], bytes = [] }, n) => {
    records.set([OPERATIONS.indexOf(operation), ...numbers].map(BigInt), WORDS * n);
    elements.forEach((limbs, e) => records.set(limbs, WORDS * n + LIMBS_AT + e * MAX_LIMBS));
    new Uint8Array(records.buffer).set(bytes, 8 * (WORDS * n + BYTES_AT));
  });
  field.run ??= await BUILDS[layout.columnBits](context, `-DCURVE_PARAMETERS="${id}_tables.h"`);
  const { buffer } = await field.run(new Uint8Array(records.buffer), cases.length);
  const words = (n, at, count) => [...new BigInt64Array(buffer, 8 * (WORDS * n + at), count)];
  return cases.map((_, n) => ({
    numbers: words(n, 1, 3),
    elements: [0, 1, 2].map((e) => words(n, LIMBS_AT + e * MAX_LIMBS, layout.limbs)),
    bytes: new Uint8Array(buffer, 8 * (WORDS * n + BYTES_AT), curve.bits / 8),
  }));
}
