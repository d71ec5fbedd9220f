/** From a ring and a method to the shape that the core will run. */
import { costOf } from './cost.js';
import { isPowerOfTwo, isPrime } from './numbers.js';
import { type Parameters, invalid, moduloOf, show } from './options.js';
import { type Kernel, type Route, type Shape, logSizeOf, shapeOf } from './shape.js';
import type { Method } from './types.js';

type Named = Exclude<Method, 'auto' | 'crt'>;

interface Recipe {
  /** In order of preference. */
  kernels: Kernel[];
  /** How it splits, if it does, and by how many rounds it may. */
  split?: Route;
  rounds: number[];
  /** Whether n may be no power of two. */
  anyLength?: boolean;
  /** What it needs of q, besides roots. */
  range: string;
}

const SHOUP: Kernel[] = ['shoup32', 'shoup31', 'shoup64'];
const FULL_WORDS: Kernel[] = ['goldilocks64', 'montgomery64'];
const FASTEST: Kernel[] = ['barrett16', 'shoup32', 'shoup31', 'float64', 'shoup64', ...FULL_WORDS];

const whole = (range: string, ...kernels: Kernel[]): Recipe => ({ kernels, rounds: [0], range });
const stoppingEarly = (range: string, ...kernels: Kernel[]): Recipe => ({
  kernels,
  split: 'early',
  rounds: [0, 1, 2, 3],
  range,
});
const splitting = (split: Route): Recipe => ({
  kernels: FASTEST,
  split,
  rounds: [1, 2, 3],
  range: 'a prime q',
});

const forAnyLength = (range: string, ...kernels: Kernel[]): Recipe => ({
  ...stoppingEarly(range, ...kernels),
  anyLength: true,
});

const RECIPES: Record<Named, Recipe> = {
  kred: whole(
    'a prime q = k * 2^m + 1 with k small enough for 32-bit products (as 3329, 7681 and 12289 are)',
    'kred32',
  ),
  montgomery: forAnyLength('an odd prime q', 'montgomery32', ...FULL_WORDS),
  lazy: whole('an odd prime q below 2^30', 'fermat32', 'lazy32'),
  plantard: stoppingEarly('an odd prime q below 2^14', 'plantard32'),
  shoup: forAnyLength('an odd prime q below 2^62', ...SHOUP),
  barrett: forAnyLength('an odd prime q below 2^14', 'barrett16'),
  fma: forAnyLength('the addon, and a prime q between 2^30 and 2^50', 'float64'),
  ptntt: splitting('ptntt'),
  iptntt: splitting('iptntt'),
  'karatsuba-ntt': splitting('karatsuba-ntt'),
};

const NAMED = Object.keys(RECIPES) as Named[];

/** What `auto` weighs against `crt`. No other method is ever the fastest by much. */
const CONTENDERS: Named[] = ['barrett', 'plantard', 'shoup', 'fma', 'montgomery', 'iptntt'];

/** The first shape that serves, with the fewest rounds. q must be prime. */
function follow(
  ring: Parameters,
  { kernels, split, rounds: allowed }: Recipe,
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
const attempt = (ring: Parameters, recipe: Recipe): Shape | undefined =>
  recipe.anyLength || isPowerOfTwo(ring.n) ? follow(ring, recipe) : undefined;

/** The fewest primes that hold a product. Six hold any. */
function crt(ring: Parameters, primes = 1): Shape {
  return (
    shapeOf(ring, { kernel: 'shoup32', route: 'crt', rounds: 0, primes }) ?? crt(ring, primes + 1)
  );
}

/** Always the shape of some named method, so that naming it gives the same plan. */
export function fastest(ring: Parameters): Shape {
  const cost = (shape: Shape): number => costOf(ring.n, ring.q, shape);
  let best = crt(ring);
  for (const name of isPrime(ring.q) ? CONTENDERS : []) {
    const shape = attempt(ring, RECIPES[name]);
    if (shape && cost(shape) < cost(best)) best = shape;
  }
  return best;
}

/** For `ntt`: the arithmetic of the ring's products, if that serves. n is a power of two from 2. */
export function valuesShape(ring: Parameters, { kernel, route }: Shape): Shape {
  return follow(ring, whole('', ...(route === 'direct' ? [kernel] : []), ...FASTEST), 'values')!;
}

function refuse(ring: Parameters, method: Named, recipe: Recipe): never {
  const { range, split, rounds, anyLength } = recipe;
  const { n, q, negacyclic } = ring;
  const most = rounds[rounds.length - 1]!;
  const twisted = isPowerOfTwo(n) && (negacyclic || split === 'karatsuba-ntt');
  const order = 2 ** (logSizeOf(n) + Number(twisted) - most);
  const serving = isPrime(q) ? NAMED.filter((name) => attempt(ring, RECIPES[name])) : [];
  const others = [...serving, 'crt', 'auto'];
  const roots = order > 2 ? ` with ${order} dividing q - 1` : '';
  const needs =
    (anyLength || isPowerOfTwo(n)) && n >= 2 ** rounds[0]!
      ? `${range}${roots}${most ? ` (at rounds: ${most})` : ''}`
      : `n to be a power of two${rounds[0] ? `, at least ${2 ** rounds[0]}` : ''}`;
  const listed = others.map((name) => `'${name}'${name === method ? ' with other rounds' : ''}`);
  invalid(
    `method '${method}' needs ${needs}; got n = ${n} and q = ${q} for ${moduloOf(ring)}. ` +
      `These would serve: ${listed.join(', ')}`,
  );
}

export function choose(ring: Parameters, method: unknown = 'auto', rounds?: unknown): Shape {
  const named = NAMED.find((name) => name === method);
  if (!named && method !== 'auto' && method !== 'crt') {
    invalid(`method must be one of 'auto', '${NAMED.join("', '")}' or 'crt', got ${show(method)}`);
  }
  let recipe = named && RECIPES[named];
  if (rounds !== undefined) {
    if (!recipe || recipe.split !== method) {
      invalid(`rounds is for 'ptntt', 'iptntt' and 'karatsuba-ntt', got it with ${show(method)}`);
    }
    const allowed = recipe.rounds.filter((each) => each === rounds);
    if (allowed.length === 0) invalid(`rounds must be 1, 2 or 3, got ${show(rounds)}`);
    recipe = { ...recipe, rounds: allowed };
  }
  if (!named || !recipe) return method === 'crt' ? crt(ring) : fastest(ring);
  return (isPrime(ring.q) ? attempt(ring, recipe) : undefined) ?? refuse(ring, named, recipe);
}
