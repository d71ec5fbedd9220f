/** The table's facts mean the same in C and in TypeScript. */
import { transform } from 'esbuild';
import { expect, test } from 'vitest';
import { bitFields, enumeration, formula, record, valueAt } from '../../core-c/ops/facts.mjs';
import { factsHeader, factsModule } from '../../tools/bindings/facts.mjs';
import { fromRoot, writeIfChanged } from '../../tools/lib/project.mjs';
import { buildProgram } from '../lib/c-program.mjs';

const FACTS = {
  SEED: 32,
  SIZE: formula('k', 'k - 4 ? 320 * k + 128 : 1568'),
  colour: enumeration('COLOUR', ['RED', 'GREEN', 'BLUE']),
  packedShape: bitFields({ low: 3, inBetween: 1, high: 5 }),
  twoWords: record(['first', 'secondWord']),
};
const EXPECTED = [32, 1088, 1568, 2, 5 + 8 + 16 * 17, 9];

test('in TypeScript', async () => {
  const { code } = await transform(factsModule(FACTS), { loader: 'ts' });
  const facts = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  expect([
    ...[facts.SEED, facts.SIZE(3), valueAt(FACTS.SIZE, 4), facts.COLOUR_BLUE],
    facts.packPackedShape({ low: 5, inBetween: 1, high: 17 }),
    facts.readTwoWords(Uint32Array.of(8, 9)).secondWord,
  ]).toEqual(EXPECTED);
});

test('in C', async (context) => {
  const source = 'build/facts-test.c';
  writeIfChanged(
    fromRoot(source),
    `${factsHeader(FACTS).replace('#pragma once', '#include <stdio.h>')}
    int main(void) {
        const uint32_t packed = pack_packed_shape((packed_shape){.low = 5, .in_between = 1, .high = 17});
        printf("%d %d %d %d %u %u", SEED, SIZE(1 + 2), SIZE(4), COLOUR_BLUE,
               pack_packed_shape(unpack_packed_shape(packed)), (two_words){8, 9}.second_word);
    }`,
  );
  const run = await buildProgram(context, [source], ['-O0']);
  expect(await run()).toBe(EXPECTED.join(' '));
});
