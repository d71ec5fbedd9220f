/** Chooses the shape that the core will run, from a ring and the option `method`. */
import { KERNEL_SHOUP32, KERNEL_SHOUP52 } from '../generated/poly.facts.js';
import { costOf } from './cost.js';
import { isPowerOfTwo, isPrime } from './numbers.js';
import { type Parameters, invalid, moduloOf, show } from './options.js';
import { KERNELS, type Kernel, type Route, type Shape, logSizeOf, shapeOf } from './shape.js';
import type { Method } from './types.js';

type Named = Exclude<Method, 'auto' | 'crt'>;

interface MethodRules {
  /** In order of preference. */
  kernels: readonly Kernel[];
  /** The route that splits a polynomial into 2^rounds parts, if the method has one. */
  split?: Route;
  /** The numbers of rounds that it allows. */
  rounds: number[];
  /** Whether n need not be a power of two. */
  anyLength?: boolean;
  /** What it needs of q besides roots, for messages. */
  range: string;
}

const GENERAL_KERNELS = /* @__PURE__ */ KERNELS.filter(({ general }) => general);

/** A method that runs a complete transform, on its own kernels. */
const complete = (method: Named, range: string): MethodRules => ({
  kernels: KERNELS.filter((kernel) => kernel.method === method),
  rounds: [0],
  range,
});

/** One that may stop up to three layers early, where q lacks the roots for them. */
const stoppingEarly = (method: Named, range: string): MethodRules => ({
  ...complete(method, range),
  split: 'early',
  rounds: [0, 1, 2, 3],
});

const forAnyLength = (method: Named, range: string): MethodRules => ({
  ...stoppingEarly(method, range),
  anyLength: true,
});

/** A method that is a way of splitting, and has no kernels of its own. */
const splitting = (split: Route): MethodRules => ({
  kernels: GENERAL_KERNELS,
  split,
  rounds: [1, 2, 3],
  range: 'a prime q',
});

const METHODS: Record<Named, MethodRules> = {
  kred: complete(
    'kred',
    'a prime q = k * 2^m + 1 with k small enough for 32-bit products (as 3329, 7681 and 12289 are)',
  ),
  montgomery: forAnyLength('montgomery', 'an odd prime q'),
  lazy: complete('lazy', 'an odd prime q below 2^30'),
  plantard: stoppingEarly('plantard', 'an odd prime q below 2^14'),
  shoup: forAnyLength('shoup', 'an odd prime q below 2^62'),
  barrett: forAnyLength('barrett', 'an odd prime q below 2^14'),
  fma: forAnyLength('fma', 'a host with fused multiply-add, and a prime q between 2^30 and 2^50'),
  ptntt: splitting('ptntt'),
  iptntt: splitting('iptntt'),
  'karatsuba-ntt': splitting('karatsuba-ntt'),
};

const NAMED = Object.keys(METHODS) as Named[];

/** The methods that `auto` compares with `crt`. No other is ever the fastest by much. */
const CANDIDATES: Named[] = ['barrett', 'plantard', 'shoup', 'fma', 'montgomery', 'iptntt'];

/** The first shape that the core accepts, with the fewest rounds. q must be prime. */
function firstShape(
  ring: Parameters,
  { kernels, split, rounds: allowed }: Pick<MethodRules, 'kernels' | 'split' | 'rounds'>,
  unsplit: Route = 'direct',
): Shape | undefined {
  for (const rounds of allowed) {
    for (const kernel of kernels) {
      const shape = shapeOf(ring, {
        kernel,
        route: rounds && split ? split : unsplit,
        rounds,
        primes: 1,
      });
      if (shape) return shape;
    }
  }
  return undefined;
}

/** q must be prime. */
const attempt = (ring: Parameters, rules: MethodRules): Shape | undefined =>
  rules.anyLength || ring.unwrapped || isPowerOfTwo(ring.n) ? firstShape(ring, rules) : undefined;

/** The fewest primes that can hold a product. Six are always enough, if the kernel runs at all. */
function crtOn(kernel: Kernel, ring: Parameters, primes = 1): Shape | undefined {
  if (primes > 6) return undefined;
  return (
    shapeOf(ring, { kernel, route: 'crt', rounds: 0, primes }) ?? crtOn(kernel, ring, primes + 1)
  );
}

const cheaper = ({ n, q }: Parameters, best: Shape, other: Shape | undefined): Shape =>
  other && costOf(n, q, other) < costOf(n, q, best) ? other : best;

const crt = (ring: Parameters): Shape =>
  cheaper(ring, crtOn(KERNELS[KERNEL_SHOUP32]!, ring)!, crtOn(KERNELS[KERNEL_SHOUP52]!, ring));

/** Always the shape of some named method, so that naming it gives the same plan. */
export function fastest(ring: Parameters): Shape {
  let best = crt(ring);
  for (const name of isPrime(ring.q) ? CANDIDATES : []) {
    best = cheaper(ring, best, attempt(ring, METHODS[name]));
  }
  return best;
}

/** The shape of `ntt`, for a power of two n >= 2. It prefers the kernel of the ring's products. */
export function valuesShape(ring: Parameters, { kernel, route }: Shape): Shape {
  const kernels = route === 'direct' ? [kernel, ...GENERAL_KERNELS] : GENERAL_KERNELS;
  return firstShape(ring, { kernels, rounds: [0] }, 'values')!;
}

function refuse(ring: Parameters, method: Named, rules: MethodRules): never {
  const { range, split, rounds, anyLength } = rules;
  const { n, q, negacyclic } = ring;
  const most = rounds[rounds.length - 1]!;
  const twisted = isPowerOfTwo(n) && (negacyclic || split === 'karatsuba-ntt');
  const order = 2 ** (logSizeOf(n) + Number(twisted) - most);
  const possible = isPrime(q) ? NAMED.filter((name) => attempt(ring, METHODS[name])) : [];
  const others = [...possible, 'crt', 'auto'];
  const roots = order > 2 ? ` with ${order} dividing q - 1` : '';
  const needs =
    (anyLength || isPowerOfTwo(n)) && n >= 2 ** rounds[0]!
      ? `${range}${roots}${most ? ` (at rounds: ${most})` : ''}`
      : `n to be a power of two${rounds[0] ? `, at least ${2 ** rounds[0]}` : ''}`;
  const listed = others.map((name) => `'${name}'${name === method ? ' with other rounds' : ''}`);
  invalid(
    `method '${method}' needs ${needs}; got n = ${n} and q = ${q} for ${moduloOf(ring)}. ` +
      `These would work: ${listed.join(', ')}`,
  );
}

export function choose(ring: Parameters, method: unknown = 'auto', rounds?: unknown): Shape {
  const named = NAMED.find((name) => name === method);
  if (!named && method !== 'auto' && method !== 'crt') {
    invalid(`method must be one of 'auto', '${NAMED.join("', '")}' or 'crt', got ${show(method)}`);
  }
  let rules = named && METHODS[named];
  if (rounds !== undefined) {
    if (!rules || rules.split !== method) {
      invalid(`rounds is for 'ptntt', 'iptntt' and 'karatsuba-ntt', got it with ${show(method)}`);
    }
    const allowed = rules.rounds.filter((each) => each === rounds);
    if (allowed.length === 0) invalid(`rounds must be 1, 2 or 3, got ${show(rounds)}`);
    rules = { ...rules, rounds: allowed };
  }
  if (!named || !rules) return method === 'crt' ? crt(ring) : fastest(ring);
  return (isPrime(ring.q) ? attempt(ring, rules) : undefined) ?? refuse(ring, named, rules);
}
