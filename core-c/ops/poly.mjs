import { input, number, output, scratch, update } from './params.mjs';

/** Coefficients, spectra and sums of spectra. */
const data = { secret: true, typed: true };

/** core-c/poly/layout.c unpacks the shape. `convolve` reaches twice the length of a ring. */
const length = number('n', 1, 2 ** 21);
const ring = [number('shape', 0, 2 ** 19 - 1), length];

/** Four 64-bit words: q (0 for 2^64), floor(2^64 / q), 1/q modulo 2^64, and a root or 0. */
const setup = input('setup', 32, { typed: true });

/** `work` is the size of the scratch memory, from `polyDescribe`. */
const planned = [...ring, number('work', 0, 2 ** 28), input('plan')];
const work = scratch('scratch', 'work');

/**
 * An array and its kind: 0 to 7 for Uint8, Int8, Uint16 and so on to BigInt64, or 8 if prepared.
 * @type {(name: string, lastKind: number) => import('./params.mjs').Param[]}
 */
const operand = (name, lastKind) => [
  number(`${name}Kind`, 0, lastKind),
  input(name, undefined, data),
];
const [INTEGERS, PREPARED] = [7, 8];
const out = output('out', undefined, data);

/**
 * Statuses: 1 if the arguments do not belong together, 2 if the shape cannot serve this modulus.
 * @type {import('./params.mjs').Module}
 */
export default {
  sources: [
    ...[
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
    ].map((name) => `ntt/${name}.c`),
    ...['layout', 'plan', 'residues', 'crt', 'parts', 'product', 'values', 'termwise'].map(
      (name) => `poly/${name}.c`,
    ),
  ],
  stack: 2048,
  operations: {
    /**
     * Eight 32-bit words: the bytes of a plan, a prepared polynomial, a sum and the scratch memory;
     * the most terms in a sum; the lanes; and the layers that reduce, forward and back, as bits.
     */
    polyDescribe: { params: [...ring, setup, output('planFacts', 32, { typed: true })] },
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
    /** `operation`: 0 a + b, 1 a - b, 2 the centred a, 3 a * b / 2^64 for an odd q. */
    polyTermwise: {
      params: [
        number('operation', 0, 3),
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
