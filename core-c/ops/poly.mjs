import { KERNEL_DESCRIPTORS } from '../ntt/kernels.mjs';
import { bitFields, enumeration, formula, record, table } from './facts.mjs';
import { input, number, output, random, scratch, update } from './params.mjs';

export const KERNELS = KERNEL_DESCRIPTORS.map(({ name }) => name);

/** Those that are compiled a second time, for AVX-512. */
const KERNELS_512 = KERNEL_DESCRIPTORS.filter(({ costs }) => costs?.[512]).map(({ name }) => name);

/** The files of core-c/poly/routes. docs/internals/development.md says how to add one. */
export const ROUTES = ['direct', 'crt', 'values', 'early', 'ptntt', 'iptntt', 'karatsuba'];

/** The element types of operands. KIND_LOG_BYTES and KIND_IS_SIGNED depend on this order. */
const KINDS = ['U8', 'I8', 'U16', 'I16', 'U32', 'I32', 'U64', 'I64', 'PREPARED'];

/** a + b, a - b, the centred a, a * b, a * b[0] for a b of one entry, and 1 / a for a prime q. */
const TERMWISE = ['ADD', 'SUBTRACT', 'CENTER', 'MULTIPLY', 'SCALE', 'INVERT'];

/** @type {(names: string[]) => string[]} */
const capitals = (names) => names.map((name) => name.toUpperCase());

/** @type {(names: string[]) => number} */
const bitsFor = (names) => Math.ceil(Math.log2(names.length));

export const facts = {
  /** The status when the arguments are inconsistent with each other. */
  POLY_MALFORMED: 1,
  /** The status when the shape does not work with this modulus. */
  POLY_UNSUITABLE: 2,
  /** The status of an entry that has no inverse. */
  POLY_SINGULAR: 3,
  /** The status of a sum or difference whose output partly overlaps an input. */
  POLY_OVERLAPPING: 4,
  /** The status of bytes that are not a polynomial of the ring. */
  POLY_OUT_OF_RANGE: 5,
  /** `convolve` needs a ring of twice the largest n. */
  MAX_LOG_SIZE: 21,
  /** The most primes in an RNS ring. */
  MAX_MODULI: 64,
  /** The most products that one call of `polyDot` adds up. */
  MAX_DOT_TERMS: 8,
  /** The widest digit of `polyDecompose`. */
  MAX_DIGIT_BITS: 30,
  /** The widest binomial distribution, and the sizes of a seed and of the sampler's own memory. */
  MAX_ETA: 32,
  SAMPLE_SEED_BYTES: 32,
  SAMPLER_BYTES: 9344,
  /** Fields of any width are packed in blocks of this many, which fill whole 64-bit words. */
  FIELD_BLOCK: 64,
  /** Arithmetic on entries goes in blocks of this many: enough vectors to hide its latency. */
  ENTRY_BLOCK: 32,
  /** Sums and differences go in runs of this many entries, which stay in the first-level cache. */
  SUM_RUN: 256,
  /** The buffer of core-c/poly/reorder.c: 32 x 32 words, needed above 1024 points. */
  TILE_BYTES: formula('n', 'n > 1024 ? 8192 : 0'),
  kernelNumber: enumeration('KERNEL', capitals(KERNELS)),
  kernelAt512: enumeration('AT512', capitals(KERNELS_512)),
  KERNELS: table(KERNEL_DESCRIPTORS),
  routeNumber: enumeration('ROUTE', capitals(ROUTES)),
  operandKind: enumeration('KIND', KINDS),
  KIND_LOG_BYTES: formula('kind', 'kind >> 1'),
  KIND_IS_SIGNED: formula('kind', 'kind & 1'),
  termwiseOperation: enumeration('TERMWISE', TERMWISE),
  /** These numbers are part of a seed's nonce, and so may never change. */
  sampleKind: enumeration('SAMPLE', ['UNIFORM', 'TERNARY', 'BINOMIAL']),
  /** Describes a factor of `polyDot`. A spectrum of 2^21 points for six primes is below 2^27 bytes. */
  factorLabel: bitFields({ kind: bitsFor(KINDS), bytes: 27 }),
  /** How a ring multiplies. With n, it decides every size: see core-c/poly/layout.h. */
  polyShape: bitFields({
    kernel: bitsFor(KERNELS),
    route: bitsFor(ROUTES),
    logSize: 5, // of the product: n, or a power of two that holds it unwrapped
    rounds: 2, // a polynomial is split into 2^rounds parts
    primes: 3,
    negacyclic: 1,
    at512: 1, // whether it runs on AVX-512
    wide: 1, // whether the result's residues take 8 bytes
  }),
  /** The sizes and properties of a shape, as `polyDescribe` reports them. */
  shapeFacts: record([
    'planBytes',
    'preparedBytes',
    'sumBytes',
    'scratchBytes',
    'prepareScratchBytes',
    'terms', // how many products fit in one sum
    'points', // of each transform
    'lanes',
    'forwardReductions', // the layers that reduce, as bits
    'inverseReductions',
  ]),
};

/** Coefficients, spectra and sums of spectra. */
const data = { secret: true, typed: true };

/** An operation refuses a shape with `at512` if the CPU lacks this. @type {['avx512']} */
const cpu = ['avx512'];

const length = number('n', 1, 2 ** facts.MAX_LOG_SIZE);
const ring = [number('shape', 0, facts.polyShape.max), length];

/** Four 64-bit words: q (0 for 2^64), floor(2^64 / q), 1/q modulo 2^64, and a root or 0. */
const setup = input('setup', 32, { typed: true });

const plan = input('plan', undefined, { resident: true, typed: true });

/** `work` is the size of the scratch memory, from `polyDescribe`. */
const planned = [...ring, number('work', 0, 2 ** 28), plan];
const work = scratch('scratch', 'work');

/**
 * An array and its kind, which is at most `lastKind`.
 * @type {(name: string, lastKind: number) => import('./params.mjs').Param[]}
 */
const operand = (name, lastKind) => [
  number(`${name}Kind`, 0, lastKind),
  input(name, undefined, data),
];
const [INTEGERS, PREPARED] = [KINDS.indexOf('I64'), KINDS.indexOf('PREPARED')];

/** The factors of `polyDot`. Each side's kinds share one number, 4 bits for each, lowest first. */
const dotKinds = ['aKinds', 'bKinds'].map((name) => number(name, 0, 16 ** facts.MAX_DOT_TERMS - 1));
const dotFactors = Array.from({ length: facts.MAX_DOT_TERMS }, (_, i) => [`a${i}`, `b${i}`])
  .flat()
  .map((name) => input(name, undefined, { ...data, optional: true }));

const out = output('out', undefined, data);

/** An operation with no plan takes the width of its residues, and two padded arrays as scratch. */
const wide = number('wide', 0, 1);
const residuesOut = output('out', 'n * (wide ? 8 : 4)', data);
const twoArrays = scratch('scratch', `(n + ${facts.ENTRY_BLOCK}) * (wide ? 16 : 8)`);
const oneArray = scratch('scratch', `(n + ${facts.ENTRY_BLOCK}) * (wide ? 8 : 4)`);

const isSum = `operation <= ${TERMWISE.indexOf('SUBTRACT')}`;

/** @type {import('./params.mjs').Module} */
export default {
  sources: [
    ...KERNELS.map((name) => `ntt/kernels/${name}.c`),
    ...ROUTES.map((name) => `poly/routes/${name}.c`),
    ...[...KERNELS_512, 'residues', 'recombine'].map((name) => `at512/${name}.c`),
    'poly/answer.c',
    'poly/truncated.c',
    ...['layout', 'plan', 'residues', 'recombine', 'steps', 'parts', 'product', 'termwise'].map(
      (name) => `poly/${name}.c`,
    ),
    ...['entrywise', 'automorphism', 'convert', 'reorder', 'sum'].map((name) => `poly/${name}.c`),
    ...['shift', 'decompose', 'rescale', 'fields', 'packing', 'sample'].map(
      (name) => `poly/${name}.c`,
    ),
    'sym/chacha20_stream.c',
  ],
  knownAnswers: ['poly_gives_known_answer'],
  facts,
  stack: 2048,
  traps: true,
  operations: {
    polyDescribe: {
      cpu,
      params: [...ring, setup, output('planFacts', facts.shapeFacts.bytes, { typed: true })],
    },
    polyPlan: { cpu, params: [...ring, setup, output('plan')] },
    polyMultiply: {
      cpu,
      params: [...planned, ...operand('a', PREPARED), ...operand('b', PREPARED), out, work],
      overlap: true,
    },
    polyPrepare: {
      cpu,
      params: [...planned, ...operand('a', INTEGERS), output('prepared', undefined, data), work],
    },
    /**
     * A sum of products, a0 * b0 + a1 * b1 and so on. A sum that takes several calls is kept in
     * `sumState`, which starts as zeros, and `out` is empty until the last. Otherwise `sumState` is
     * empty. `work` has `sumBytes` more than a product needs.
     */
    polyDot: {
      cpu,
      params: [
        ...planned,
        number('terms', 0, facts.MAX_DOT_TERMS),
        ...dotKinds,
        update('sumState', undefined, data),
        out,
        ...dotFactors,
        work,
      ],
      overlap: true,
    },
    polyTransform: {
      cpu,
      params: [
        ...planned,
        number('inverse', 0, 1),
        number('reversed', 0, 1),
        ...operand('a', INTEGERS),
        out,
        scratch('scratch', `work + (${facts.TILE_BYTES.expression})`),
      ],
      overlap: true,
    },
    /** A sum or a difference may be written over an input, but not over a part of one. */
    polyTermwise: {
      params: [
        number('operation', 0, TERMWISE.length - 1),
        length,
        wide,
        setup,
        ...operand('a', INTEGERS),
        ...operand('b', INTEGERS),
        residuesOut,
        scratch(
          'scratch',
          `(${isSum} ? ${facts.SUM_RUN} : n + ${facts.ENTRY_BLOCK}) * (wide ? 16 : 8)`,
        ),
      ],
      overlap: true,
    },
    /** a(x^k), where `step` is 1/k modulo 2n for x^n+1, and modulo n for x^n-1. */
    polyAutomorphism: {
      params: [
        number('step', 0, 2 * 2 ** facts.MAX_LOG_SIZE),
        number('negacyclic', 0, 1),
        length,
        wide,
        setup,
        ...operand('a', INTEGERS),
        residuesOut,
        twoArrays,
      ],
      overlap: true,
    },
    /** a * x^k, where k is below 2n for x^n+1, and below n for x^n-1. */
    polyShift: {
      params: [
        number('k', 0, 2 * 2 ** facts.MAX_LOG_SIZE),
        number('negacyclic', 0, 1),
        length,
        wide,
        setup,
        ...operand('a', INTEGERS),
        residuesOut,
        oneArray,
      ],
      overlap: true,
    },
    /** One of the `levels` signed digits of each coefficient. Level 0 is the lowest. */
    polyDecompose: {
      params: [
        number('bits', 2, facts.MAX_DIGIT_BITS),
        number('levels', 1, 32),
        number('level', 0, 31),
        length,
        wide,
        setup,
        ...operand('a', INTEGERS),
        output('out', '4 * n', data),
        oneArray,
      ],
      overlap: true,
    },
    /** A slice of n residues for each of the `count` moduli. `eta` is 0 unless it is binomial. */
    polySample: {
      params: [
        number('kind', 0, 2),
        number('eta', 0, facts.MAX_ETA),
        number('nonceLow', 0, 2 ** 32 - 1),
        number('nonceHigh', 0, 2 ** 21 - 1),
        length,
        number('count', 1, facts.MAX_MODULI),
        wide,
        input('moduli', '8 * count', { typed: true }),
        random('seed', facts.SAMPLE_SEED_BYTES),
        output('out', 'count * n * (wide ? 8 : 4)', data),
        scratch('scratch', `${facts.SAMPLER_BYTES} + 24 * count`),
      ],
      overlap: true,
    },
    polyToBytes: {
      params: [
        length,
        setup,
        ...operand('a', INTEGERS),
        output('bytes', undefined, { secret: true }),
        scratch('scratch', `8 * (n + ${facts.FIELD_BLOCK})`),
      ],
    },
    polyFromBytes: {
      params: [
        length,
        wide,
        setup,
        input('bytes', undefined, { secret: true }),
        residuesOut,
        scratch('scratch', `(n + ${facts.FIELD_BLOCK}) * (wide ? 16 : 8)`),
      ],
      overlap: true,
    },
    /**
     * From one modulus. core-c/poly/rescale.c describes `table`. `narrow` says that the source and
     * the one target both have residues of 4 bytes.
     */
    polyRescale: {
      params: [
        length,
        number('targets', 1, facts.MAX_MODULI),
        wide,
        number('narrow', 0, 1),
        input('table', '40 + 16 * targets', { typed: true }),
        ...operand('a', INTEGERS),
        output('out', 'targets * n * (wide ? 8 : 4)', data),
        scratch('scratch', `(n + ${facts.ENTRY_BLOCK}) * (narrow ? 4 : 24)`),
      ],
      overlap: true,
    },
    /** `table` has a row for each source, then each target: q, an offset, and each source's weight. */
    polyConvert: {
      params: [
        length,
        number('sources', 1, facts.MAX_MODULI),
        number('targets', 1, facts.MAX_MODULI),
        wide,
        input('table', '8 * (sources + targets) * (2 + sources)', { typed: true }),
        ...operand('a', INTEGERS),
        output('out', 'targets * n * (wide ? 8 : 4)', data),
        scratch('scratch', `8 * (sources + 1) * (n + ${facts.ENTRY_BLOCK})`),
      ],
      overlap: true,
    },
  },
};
