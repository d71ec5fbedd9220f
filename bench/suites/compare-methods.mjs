/** node bench/suites/compare-methods.mjs [--quick]: prints the tables of docs/internals/ntt-methods.md. */
import poly, { KERNELS, ROUTES } from '../../core-c/ops/poly.mjs';
import { AVX2_FLAGS } from '../../tools/targets/addon.mjs';
import { compile, findCompiler, link } from '../../tools/compile/compile.mjs';
import { capture } from '../../tools/lib/project.mjs';
import { METHODS } from '../../support/poly/rings.mjs';
import { figure, markdown, timeProducts } from './time-products.mjs';

const turns = process.argv.includes('--quick') ? 2 : 12;
const P59 = 576460752303210497n;

/** A job of time_methods.c. */
const job = (step, kernel, { route = 'direct', rounds = 0, log = 10, q = 12289 } = {}) =>
  [step, KERNELS.indexOf(kernel), ROUTES.indexOf(route), rounds, log, q].join();
const split = (route, rounds) => [job('m', 'barrett16', { route, rounds }), job('m', 'barrett16')];
const kyber = (step, kernel) => job(step, kernel, { route: 'early', rounds: 1, log: 8, q: 3329 });
const wide = (step, kernel = 'shoup64') => job(step, kernel, { log: 13, q: P59 });

/** Source, what is compared, the claim, and the two jobs whose times are divided. */
const RATIOS = [
  [
    'Longa, Naehrig',
    'Forward: `montgomery` ÷ their algorithm 3, or ÷ `kred` in AVX2',
    '1.84',
    job('f', 'montgomery32'),
    ['paper', job('f', 'kred32')],
  ],
  [
    'Longa, Naehrig',
    'Forward: their scalar algorithm 3 ÷ `kred`',
    '3.3 (AVX2)',
    'paper',
    job('f', 'kred32'),
  ],
  ['Scott', 'Forward: scalar `%` ÷ `montgomery`', '1.50', 'naive', job('f', 'montgomery32')],
  ['Scott', 'Forward: `montgomery` ÷ `lazy`', '1.37', job('f', 'montgomery32'), job('f', 'lazy32')],
  ['Scott', 'Inverse: `montgomery` ÷ `lazy`', '1.21', job('i', 'montgomery32'), job('i', 'lazy32')],
  [
    'Huang et al.',
    "Kyber's forward: `lazy` ÷ `plantard`",
    '1.25',
    kyber('f', 'lazy32'),
    kyber('f', 'plantard32'),
  ],
  [
    'Huang et al.',
    "Kyber's inverse: `lazy` ÷ `plantard`",
    '1.19',
    kyber('i', 'lazy32'),
    kyber('i', 'plantard32'),
  ],
  ['Zhu et al.', 'Product: `ptntt`, 1 round ÷ plain', '1.13', ...split('ptntt', 1)],
  ...['0.99', '0.91', '0.87'].map((claim, i) => [
    'Zhu et al.',
    `Product: \`iptntt\`, α = ${i + 1} ÷ plain`,
    claim,
    ...split('iptntt', i + 1),
  ]),
  [
    'Zhu et al.',
    'Product: `karatsuba-ntt`, 1 round ÷ plain',
    '1.67 (by count)',
    ...split('karatsuba', 1),
  ],
  [
    'Zhu et al.',
    "Product, α = 3: Karatsuba's pairs ÷ schoolbook",
    'below 1',
    split('iptntt', 3)[0],
    split('early', 3)[0],
  ],
  [
    'FasterNTT',
    'Forward, 59 bits: `montgomery` ÷ `shoup`',
    '2 (over NFLlib)',
    wide('f', 'montgomery64'),
    wide('f'),
  ],
  ['Ours', 'Forward: `kred` ÷ 16-bit Barrett', '', job('f', 'kred32'), job('f', 'barrett16')],
];
const STEPS = [
  ['forward', 259, wide('f')],
  ['inverse', 285, wide('i')],
  ['pointwise', 36, wide('p')],
];

const cc = await findCompiler(process.env.CC || 'cc');
if (!cc) throw new Error('this benchmark needs a C compiler');
const SCALAR = [
  '-O3',
  ...AVX2_FLAGS,
  '-DRK_PORTABLE',
  '-fno-tree-vectorize',
  '-fno-tree-slp-vectorize',
];
const baselines = await compile(cc, ['support/poly/papers.c'], SCALAR);
const sources = [
  'bench/suites/time_methods.c',
  ...poly.sources.map((source) => `core-c/${source}`),
];
const programs = [];
for (const flags of [SCALAR, ['-O3', ...AVX2_FLAGS]]) {
  programs.push(await link(cc, [...baselines, ...(await compile(cc, sources, flags))], []));
}

const jobs = [
  ...new Set([...RATIOS.flatMap((row) => row.slice(3).flat()), ...STEPS.map((row) => row[2])]),
];
const best = programs.map(() => new Map());
for (let turn = 0; turn < turns; turn++) {
  for (const [build, program] of programs.entries()) {
    const times = (await capture(program, ['20', ...jobs])).split('\n');
    jobs.forEach((name, i) =>
      best[build].set(name, Math.min(best[build].get(name) ?? Infinity, times[i])),
    );
  }
}
const time = (build, name) => best[build].get(Array.isArray(name) ? name[build] : name);
console.log(
  markdown(
    ['Paper', 'Ratio of times', 'Claimed', 'Scalar', 'AVX2'],
    RATIOS.map(([source, what, claim, over, under]) => [
      source,
      what,
      claim,
      ...[0, 1].map((build) => (time(build, over) / time(build, under)).toFixed(2)),
    ]),
  ),
);
console.log(
  markdown(
    ['n = 8192, four 59-bit primes, µs', 'FasterNTT, on its 3 GHz i9', 'Scalar', 'AVX2'],
    STEPS.map(([step, claim, name]) => [
      step,
      claim,
      ...[0, 1].map((build) => figure(4 * time(build, name))),
    ]),
  ),
);

const methods = ['auto', ...METHODS.filter((method) => method !== 'fma')];
const rings = methods.map((method) => ({ n: 1024, q: 12289, method }));
const columns = [];
for (const backend of ['native', 'wasm'])
  columns.push((await timeProducts(backend, rings, 60 * turns)).microseconds);
console.log(
  markdown(
    ['`multiply` at n = 1024, q = 12289, µs', 'Addon', 'WASM'],
    methods.map((method, i) => [`\`${method}\``, ...columns.map((times) => figure(times[i]))]),
  ),
);
