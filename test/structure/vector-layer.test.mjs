/** A new target is one header in core-c/vec: nothing else in the core needs to know of it. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { filesIn, fromRoot } from '../../tools/lib/project.mjs';

/** The files outside vec/ that may name an instruction set. */
const PER_TARGET = [
  'base.h',
  'arith/carry.h',
  'sym/sha256_ni.h',
  'x25519/target.h',
  'x25519/curve_avx2.h',
  'x25519/field_avx2.h',
  'x25519/field_ifma.h',
  'x25519/curve_ifma.h',
  'x25519/multiply_ifma.h',
  'x25519/x25519.c',
  'x25519/field_simd128.h',
  'cpu_features.h',
  'sym/aes_ni.h',
  'sym/aes_gcm_ni.h',
  'sym/aes_gcm_batches.h',
  'x25519/field_neon.h',
  'sym/aes_arm.h',
  'sym/aes_gcm_arm.h',
  'sym/sha256_arm.h',
  'sym/sha256.c',
  'sym/sha256_simd128.h',
  'poly/layout.c',
  'poly/layout.h',
  'sym/keccak.c',
  'sym/keccak_avx512.h',
  'sym/keccak_lanes.c',
  'sym/keccak_lanes.h',
  'sym/keccak_neon.h',
];

const INSTRUCTION_SET = new RegExp(
  [
    /\w*(avx|simd128|neon|wasm|_x86|amd64|aarch64|riscv)\w*/, // our names, and compilers'
    /\b__(sse|ssse|aes|sha|pclmul|vaes|bmi|fma|arm_|i386)\w*/, // compilers' names for extensions
    /\b(_mm\d*_\w+|__m(128|256|512)\w*|\w*intrin\.h|__builtin_ia32\w*)/, // x64's intrinsics
    /\b(v[a-z]\w+_[supf](8|16|32|64)|\w+\d+x\d+_t|v128_t)\b/, // Arm's, and vector types
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

const withoutComments = (text) => text.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '');

const core = Object.fromEntries(
  filesIn(fromRoot('core-c'))
    .filter((file) => /\.[ch]$/.test(file))
    .map((file) => [file, readFileSync(fromRoot('core-c', file), 'utf8')]),
);

const namingInstructionSets = (files) =>
  Object.keys(files).filter(
    (file) => !file.startsWith('vec/') && INSTRUCTION_SET.test(withoutComments(files[file])),
  );

test('outside vec/, only the listed files name an instruction set', () => {
  expect(namingInstructionSets(core)).toEqual(PER_TARGET.toSorted());
});

test.for([
  '#ifdef RK_AVX2',
  '#if defined(RK_SIMD128)',
  '#ifdef __wasm__',
  '#ifdef __AES__',
  '#ifdef __ARM_FEATURE_SHA3',
  '#include <immintrin.h>',
  'a = _mm256_mulhi_epi16(a, b);',
  'a = wasm_i16x8_add(a, b);',
  'a = vqrdmulhq_s16(a, b);',
])('a planted %s is seen, except in a comment', (line) => {
  const files = {
    'mlkem/planted.c': `/* A fault. */\n${line}\n/* */`,
    'mlkem/fine.c': `/* ${line} */`,
  };
  expect(namingInstructionSets(files)).toEqual(['mlkem/planted.c']);
});

/** The operations that a header defines, directly or through the macros of the portable target. */
function operationsOf(text) {
  const all = (pattern) => [...withoutComments(text).matchAll(pattern)];
  return [
    ...all(/^(?:RK_INLINE|static inline) \w+ \*?([vf]\d\d_\w+)\(/gm).map(([, name]) => name),
    ...all(/^DEFINE_\w+\((\w+)/gm).map(([, name]) => name),
    ...all(/^LANES(\d\d)\((\w+)/gm).map(([, bits, name]) => `v${bits}_${name}`),
    ...all(/^LANE_BYTES\((\w+)/gm).flatMap(([, v]) => [`${v}_load_bytes`, `${v}_store_bytes`]),
  ];
}

const required = operationsOf(core['vec/portable.h'] + core['vec/lanes.h']);
const optional = operationsOf(core['vec/avx2.h']).filter((name) => !required.includes(name));
const OWED_FOR = {
  VEC_REGISTERS: required,
  VEC_WIDE: optional.filter((name) => !name.includes('f64')),
  VEC_FMA: optional.filter((name) => name.includes('f64')),
  VEC_JIT: ['v32_pinned'],
};

const declares = (text, capability) => text.includes(`#define ${capability} `);
const owedBy = (text) =>
  Object.entries(OWED_FOR).flatMap(([name, owed]) => (declares(text, name) ? owed : []));
const missingFrom = (text) => owedBy(text).filter((name) => !operationsOf(text).includes(name));

/** avx512.h has only what rings use, and the compiler sees whatever that lacks. */
const targets = Object.keys(core).filter(
  (file) => declares(core[file], 'VEC_REGISTERS') && file !== 'vec/avx512.h',
);

describe.for(targets)('%s', (file) => {
  test('defines the operations of the capabilities that it declares, and no others', () => {
    expect(operationsOf(core[file]).sort()).toEqual(owedBy(core[file]).sort());
  });
});

test.for(['v16_mul_q15', 'v16_zip32', 'v64_store_bytes', 'v16_append_below', 'v64_below'])(
  'a target that lacks %s is seen',
  (name) => {
    expect(targets).toContain('vec/simd128.h');
    expect(missingFrom(core['vec/simd128.h'].replaceAll(name, 'other'))).toEqual([name]);
  },
);
