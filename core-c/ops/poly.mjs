import { bitFields, enumeration, formula, record } from './facts.mjs';
import { input, number, output, scratch, update } from './params.mjs';

/** The files of core-c/ntt/kernels. ntt/kernel.h says how to add one. */
export const KERNELS = [
  'barrett16',
  'kred32',
  'plantard32',
  'montgomery32',
  'lazy32',
  'fermat32',
  'shoup32',
  'float64',
  'shoup64',
  'montgomery64',
  'shoup31',
  'goldilocks64',
];

/** The files of core-c/poly/routes. poly/route.h says how to add one. */
export const ROUTES = ['direct', 'crt', 'values', 'early', 'ptntt', 'iptntt', 'karatsuba'];

/** What an operand is. The integers are in the order that the two formulas on kinds need. */
const KINDS = ['U8', 'I8', 'U16', 'I16', 'U32', 'I32', 'U64', 'I64', 'PREPARED'];

/** a + b, a - b, the centred a, and a * b / 2^64 for an odd q. */
const TERMWISE = ['ADD', 'SUBTRACT', 'CENTER', 'MONTGOMERY'];

/** @type {(names: string[]) => string[]} */
const capitals = (names) => names.map((name) => name.toUpperCase());

/** @type {(names: string[]) => number} */
const bitsFor = (names) => Math.ceil(Math.log2(names.length));

export const facts = {
  /** The statuses: the arguments do not belong together, or the shape cannot serve this modulus. */
  POLY_MALFORMED: 1,
  POLY_UNSUITABLE: 2,
  /** `convolve` reaches twice the length of the longest ring. */
  MAX_LOG_SIZE: 21,
  kernelNumber: enumeration('KERNEL', capitals(KERNELS)),
  routeNumber: enumeration('ROUTE', capitals(ROUTES)),
  operandKind: enumeration('KIND', KINDS),
  KIND_LOG_BYTES: formula('kind', 'kind >> 1'),
  KIND_IS_SIGNED: formula('kind', 'kind & 1'),
  termwiseOperation: enumeration('TERMWISE', TERMWISE),
  /** How a ring multiplies. With n, it decides every size: see core-c/poly/layout.h. */
  polyShape: bitFields({
    kernel: bitsFor(KERNELS),
    route: bitsFor(ROUTES),
    logSize: 5, // of the product: n, or a power of two that holds it unwrapped
    rounds: 2, // a polynomial is split into 2^rounds parts
    primes: 3,
    negacyclic: 1,
    wide: 1, // whether the result's residues take 8 bytes
  }),
  /** What the planner says of a shape. */
  shapeFacts: record([
    'planBytes',
    'preparedBytes',
    'sumBytes',
    'scratchBytes',
    'terms', // how many products fit in one sum
    'points', // of each transform
    'lanes',
    'forwardReductions', // the layers that reduce, as bits
    'inverseReductions',
  ]),
};

/** Coefficients, spectra and sums of spectra. */
const data = { secret: true, typed: true };

const length = number('n', 1, 2 ** facts.MAX_LOG_SIZE);
const ring = [number('shape', 0, facts.polyShape.max), length];

/** Four 64-bit words: q (0 for 2^64), floor(2^64 / q), 1/q modulo 2^64, and a root or 0. */
const setup = input('setup', 32, { typed: true });

/** `work` is the size of the scratch memory, from `polyDescribe`. */
const planned = [...ring, number('work', 0, 2 ** 28), input('plan')];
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
const out = output('out', undefined, data);

/** @type {import('./params.mjs').Module} */
export default {
  sources: [
    ...KERNELS.map((name) => `ntt/kernels/${name}.c`),
    ...ROUTES.map((name) => `poly/routes/${name}.c`),
    'poly/truncated.c',
    ...['layout', 'plan', 'residues', 'recombine', 'steps', 'parts', 'product', 'termwise'].map(
      (name) => `poly/${name}.c`,
    ),
  ],
  facts,
  stack: 2048,
  operations: {
    polyDescribe: {
      params: [...ring, setup, output('planFacts', facts.shapeFacts.bytes, { typed: true })],
    },
    polyPlan: { params: [...ring, setup, output('plan')] },
    polyMultiply: {
      params: [...planned, ...operand('a', PREPARED), ...operand('b', PREPARED), out, work],
      overlap: true,
    },
    polyPrepare: {
      params: [
        ...planned,
        ...operand('a', INTEGERS),
        output('prepared', undefined, { secret: true }),
        work,
      ],
    },
    /** Adds a product to a sum, which starts as zeros. */
    polyAccumulate: {
      params: [
        ...planned,
        ...operand('a', PREPARED),
        ...operand('b', PREPARED),
        update('sumState', undefined, { secret: true }),
        work,
      ],
    },
    polyFinish: { params: [...planned, input('sumState', undefined, { secret: true }), out, work] },
    polyTransform: {
      params: [...planned, number('inverse', 0, 1), ...operand('a', INTEGERS), out, work],
      overlap: true,
    },
    polyTermwise: {
      params: [
        number('operation', 0, TERMWISE.length - 1),
        length,
        number('wide', 0, 1),
        setup,
        ...operand('a', INTEGERS),
        ...operand('b', INTEGERS),
        output('out', 'n * (wide ? 8 : 4)', data),
        scratch('scratch', 'n * (wide ? 16 : 8)'),
      ],
      overlap: true,
    },
  },
};
